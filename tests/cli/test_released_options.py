"""Every command and option of version 0.1.0 is still there."""

import re

import pytest

from cli.main import main

OF_EVERY_COMMAND = "--name --plain --json --auto --drop-after --record --interface --no-mdns"
RELEASED = {
    "": "--version",
    "play": "--rules --rule --seats --deal",
    "host": "--rules --rule --seats --port --open --hints",
    "join": "--at --seat --seats",
    "tables": "--wait",
    "resume": "--at",
    "verify": "",
    "replay": "",
    "learn": "--rules --rule",
    "rules": "--rules --rule",
    "score": "",
    "arena": "--rules --rule --deals --seed",
}


@pytest.mark.parametrize("command", RELEASED)
def test_no_option_has_gone(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    listed = re.findall(r"^  (--[a-z-]+)", capsys.readouterr().out, re.MULTILINE)
    assert set(listed) >= {*OF_EVERY_COMMAND.split(), *RELEASED[command].split()}
