"""FOURHAND_DEBUG, and faults that would otherwise pass in silence."""

import json
import os
import re
import subprocess
import sys

from cli.main import main

FOURHAND = [sys.executable, "-m", "cli"]
LOOPBACK = ["--interface", "127.0.0.1", "--no-mdns"]


def test_the_trace_of_a_network_match_holds_none_of_its_secrets(home):
    debugging = {"env": os.environ | {"FOURHAND_DEBUG": "1"}, "stdout": subprocess.PIPE}
    hosting = ["host", "all-fours", "--rule", "target=3", "--seats", "me,open,easy,easy", "--port", "0"]
    options = ["--auto", "easy", "--json", *LOOPBACK]
    with subprocess.Popen([*FOURHAND, *hosting, *options], **debugging) as host:
        table = json.loads(host.stdout.readline())
        with subprocess.Popen([*FOURHAND, "join", table["link"], *options], stdout=subprocess.DEVNULL):
            told = list(map(json.loads, host.stdout))
    trace = (home / "trace.log").read_text(encoding="utf-8")
    assert "command: host" in trace and "called to join" in trace and "MatchOver" in trace
    cards = {card for event in told if event["event"] == "cards" for card in event["cards"]}
    assert cards and not cards & set(re.findall(r"\w+", trace))
    assert table["code"] not in trace and table["code"].replace("-", "") not in trace
    assert not re.search(r"[0-9a-f]{16}|\\x[0-9a-f]{2}", trace)


def test_a_background_task_that_fails_stops_the_command_and_is_traced(home, monkeypatch, capsys):
    async def broken(*_):
        raise RuntimeError("the listener broke")

    monkeypatch.setattr("p2p.net.listener.accept", broken)
    monkeypatch.setenv("FOURHAND_DEBUG", "1")
    assert main(["host", "--auto", "easy", "--port", "0", *LOOPBACK]) == 1
    assert "a fault of its own (RuntimeError: the listener broke)" in capsys.readouterr().err
    assert "<RuntimeError>" in (home / "trace.log").read_text(encoding="utf-8")
