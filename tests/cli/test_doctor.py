"""What `doctor` finds on this computer alone. tests/lan has what it finds on a network."""

import json

import pytest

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
