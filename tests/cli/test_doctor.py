"""What `doctor` finds on this computer alone. tests/lan has what it finds on a network."""

import asyncio
import json

import pytest

from cli.commands import doctor
from cli.main import main


def test_a_disk_with_no_room_for_a_match_is_a_problem_and_nothing_is_left_on_it(home, capsys):
    resource = pytest.importorskip("resource", reason="only Unix can limit the size of a process's files")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, usual[1]))
    try:
        exit_code = main(["doctor", "--interface", "127.0.0.1", "--no-mdns", "--json"])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    findings = json.loads(capsys.readouterr().out)["findings"]
    assert [found["check"] for found in findings if found["status"] == "problem"] == ["storage"]
    assert exit_code == 1 and not list(home.iterdir())


def test_the_checks_wait_together_and_each_finding_is_printed_as_it_comes(capsys, monkeypatch):
    looking, printed = asyncio.Event(), []

    async def hears_itself(network):
        return await asyncio.wait_for(looking.wait(), 60)

    async def tables(network):
        looking.set()
        async with asyncio.timeout(60):
            while doctor.words.CAN_SEARCH not in "".join(printed):
                printed.append(capsys.readouterr().out)
                await asyncio.sleep(0)
        return [doctor.Finding("tables", "ok", "They answer.")]

    monkeypatch.setattr(doctor, "is_mdns_port_free", lambda: True)
    monkeypatch.setattr(doctor, "hears_itself", hears_itself)
    monkeypatch.setattr(doctor, "_tables", tables)
    assert main(["doctor", "--interface", "127.0.0.1"]) == 0
    assert "They answer." in capsys.readouterr().out.splitlines()[0]
