"""Every command and option of version 0.1.0 is still there."""

import re

import pytest

from cli.commands.common.parser import COMMANDS, parse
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
REQUIRED = {"score": "deals.json", "arena": "hokm easy easy"}
EVERY_OPTION = (
    "--name Bo --plain --json --auto easy --drop-after 5 --record x --interface 127.0.0.1 --no-mdns"
)


def listed(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    return set(re.findall(r"^  (--[a-z-]+)", capsys.readouterr().out, re.MULTILINE))


@pytest.mark.parametrize("command", RELEASED)
def test_no_option_has_gone(command, capsys):
    assert listed(command, capsys) >= set(RELEASED[command].split())


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_command_accepts_the_shared_options(command):
    args = parse(f"{command} {REQUIRED.get(command, '')} {EVERY_OPTION}".split())
    assert (args.name, args.plain, args.json, args.auto, args.drop_after) == ("Bo", True, True, "easy", 5)
    assert (args.copy, args.network.interface, args.network.mdns) == ("x", "127.0.0.1", False)


@pytest.mark.parametrize(
    ("command", "heeded"),
    [
        *((command, OF_EVERY_COMMAND) for command in ("", "host", "join", "resume")),
        *((command, "--json") for command in ("verify", "rules", "score", "arena")),
        ("tables", "--json --interface --no-mdns"),
        ("replay", "--plain"),
    ],
)
def test_help_lists_only_the_shared_options_that_a_command_heeds(command, heeded, capsys):
    assert listed(command, capsys) & set(OF_EVERY_COMMAND.split()) == set(heeded.split())
