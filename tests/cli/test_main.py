"""The command as a script or a person meets it: its events, its messages and its exit codes."""

import asyncio
import json
import re
import shlex
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from cli.commands.common.choices import read_seats
from cli.commands.common.parser import COMMANDS, parse
from cli.main import main
from p2p.device.players import Player
from p2p.engine import DECK
from p2p.table.steps import Reveal
from p2p.table.verify import verify
from tests.room.venue import OPEN, at_a_venue, auto_player
from tests.table.cheating import signed

ROOT = Path(__file__).parents[2]
LOOPBACK = "--interface 127.0.0.1 --no-mdns"
BOTS = "--seats me,easy,easy,easy --auto easy"


@pytest.fixture
def fourhand(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(line):
        exit_code = main(shlex.split(line))
        out, err = capsys.readouterr()
        return exit_code, out, err

    return run


def events(out):
    return [json.loads(line) for line in out.splitlines()]


def test_a_solo_match_as_events_and_its_record(fourhand, tmp_path):
    exit_code, out, _ = fourhand(
        f"play all 4s --rule target=3 {BOTS} --name 'Asha\x1b[31m' --json --record copy"
    )
    started, committed, *_, over = told = events(out)
    assert exit_code == 0 and (started["event"], committed["event"], over["event"]) == (
        "started",
        "committed",
        "match-over",
    )
    assert started["names"] == ["Asha", "Mina", "Reza", "Zara"] and started["mine"] == [0, 1, 2, 3]
    assert (tmp_path / "copy").read_bytes() == Path(over["record"]).read_bytes()
    exit_code, out, _ = fourhand("verify --json")
    report = json.loads(out)
    assert exit_code == 0 and (report["table"], report["score"]) == (started["table"], over["score"])
    assert [move for deal in report["deals"] for move in deal["moves"]] == [
        e["move"] for e in told if "move" in e
    ]
    assert report["deals"][0]["commitments"] == committed["commitments"] and report["switches"] == {
        "target": 3
    }


def test_a_written_deck_is_played_as_written(fourhand, tmp_path):
    (tmp_path / "deal.json").write_text(json.dumps({"game": "court-piece", "dealer": 3, "deck": DECK}))
    exit_code, out, _ = fourhand(f"play --deal deal.json {BOTS} --json")
    first_hand = next(event for event in events(out) if event["event"] == "cards")
    assert exit_code == 0 and first_hand["cards"] == ["2C", "6C", "TC", "AC", "5D"]
    assert events(out)[-1]["event"] == "deal-over" and fourhand("verify")[0] == 2


@pytest.mark.parametrize(
    ("line", "exit_code", "words"),
    [
        ("play", 2, "needs a terminal"),
        (f"host {LOOPBACK}", 2, "needs a terminal"),
        ("play --json", 2, "Add --auto BOT"),
        ("plya", 2, "Did you mean play?"),
        ("play --colour", 2, "unrecognized arguments: --colour"),
        ("play poker --auto easy", 2, "There is no game 'poker'"),
        ("play hokm --rule undertrump=false", 2, "undertrump is a switch of"),
        ("play --rule target", 2, "NAME=VALUE"),
        ("play --auto eazy", 2, "Did you mean easy?"),
        ("play --auto exec:no-such-program", 2, "no such program"),
        ("play --seats me,easy", 2, "needs four seats"),
        ("play --seats me,open,easy,easy", 2, "Only fourhand host"),
        (f"host --matches 0 {LOOPBACK}", 2, "not a number of matches"),
        ("play --auto easy --record missing/copy", 2, "there is no folder"),
        ("play --auto easy --record .", 2, "is not a match record"),
        ("play --drop-after nan", 2, "not a number of seconds"),
        ("tables --interface 0.0.0.0", 2, "not an IPv4 address of this computer"),
        (f"join 42-518 --auto easy {LOOPBACK}", 2, "eight digits"),
        (f"join 42-518-907 --at a:b --auto easy {LOOPBACK}", 2, "is not an address"),
        (f"join 42-518-907 --auto easy {LOOPBACK}", 1, "No table with that code"),
        (f"resume --auto easy {LOOPBACK}", 1, "no unfinished match"),
        ("verify", 2, "no match record"),
        ("verify missing", 2, "Cannot read missing"),
        ("verify .", 2, "Cannot read ."),
    ],
)
def test_each_failure_gives_one_message_and_its_exit_code(fourhand, line, exit_code, words):
    found, out, err = fourhand(line)
    assert (found, len(err.splitlines())) == (exit_code, 1) and words in err
    assert events(out) == (
        [{"event": "error", "message": err.strip(), "seats": []}] if "--json" in line else []
    )


def test_a_port_in_use(fourhand):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert fourhand(f"host --port {port} --auto easy {LOOPBACK}") == (
            2,
            "",
            f"Port {port} is in use. Pick another, or leave out --port.\n",
        )


def test_record_never_replaces_a_file_of_another_kind(fourhand, tmp_path):
    (tmp_path / "notes").write_text("my notes")
    assert (
        fourhand("play --auto easy --record notes")[0] == 2 and (tmp_path / "notes").read_text() == "my notes"
    )


def test_a_failing_outside_bot_ends_a_solo_match_with_its_reason(fourhand):
    bot = shlex.quote(f'exec:"{sys.executable}" -c "print(1, flush=True); input()"')
    exit_code, out, _ = fourhand(f"play --seats me,easy,easy,easy --auto {bot} --json")
    assert exit_code == 1 and "The bot" in events(out)[-1]["message"]


def test_seats_as_people_write_them():
    command = f'exec:"{Path(sys.executable).as_posix()}" -c "a,b"'
    assert read_seats(f"ME, Human:O'Neil ,phone:D'Arcy,{command}", "play", "Asha", None) == [
        Player("human", "Asha"),
        Player("human", "O'Neil"),
        Player("phone", "D'Arcy"),
        Player("bot", "Zara", command),
    ]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_commands_help_has_an_example_that_parses(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    example = capsys.readouterr().out.splitlines()[-1].split()
    assert example[0] == "fourhand" and parse(example[1:]).command == command


def test_every_command_line_in_the_manual_parses():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    blocks = [
        block
        for page in pages
        for block in re.findall(r"```\w*\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]
    lines = [
        line for block in blocks for line in re.findall(r"^(?:uv run )?fourhand (.*)", block, re.MULTILINE)
    ]
    assert len(lines) > 10
    for line in lines:
        words = shlex.split(line.partition("|")[0], comments=True)
        assert parse(words).run
        if words[:1] == ["rules"] and "--save" in words:  # a later line plays by that name
            assert main(words) == 0


def test_help_imports_none_of_the_heavy_libraries():
    shown = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "cli", "--help"], capture_output=True, text=True
    )
    assert shown.returncode == 0 and all(command in shown.stdout for command in COMMANDS)
    assert not re.search(r"p2p\.(?!i18n)|prompt_toolkit|asyncio", shown.stderr)


def test_version(fourhand):
    assert re.fullmatch(r"fourhand \d+\.\d+\.\d+\n", fourhand("--version")[1])


@at_a_venue
async def test_a_cheat_over_a_real_link_is_an_error_event_with_its_seat(venue):
    host = await venue.host(auto_player("Asha"), OPEN, auto_player("Cy"), OPEN)
    command = [
        sys.executable,
        "-m",
        "cli",
        "join",
        host.invitations[0],
        *shlex.split(f"--seats me,easy --auto easy --json {LOOPBACK}"),
    ]
    guest = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    match = await host.next_match()
    table, write = match._table, match._table._write
    table._write = lambda step: signed(table, bytes(32)) if isinstance(step, Reveal) else write(step)
    running = asyncio.create_task(match.run())
    out, _ = await guest.communicate()
    running.cancel()
    error = events(out)[-1]
    assert guest.returncode == 1 and (error["event"], error["seats"]) == ("error", [0, 2])
    assert "Asha and Cy revealed another seed" in error["message"]
    assert verify(Path(events(out)[0]["record"])).problem.seats == (0, 2)
