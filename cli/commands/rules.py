"""Show the rules in force, or save them under a name."""

import json
import shutil
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from cli.commands.common.options import add_game
from cli.games import describe, differences
from cli.saved_rules import forget_rules, load_saved_rules, save_rules
from cli.words.phrases import titled, with_switches
from p2p.engine import GAMES, Rules
from p2p.engine.registry import fold
from p2p.engine.rules import as_typed

EXAMPLE = "all-fours --rules tobago --rule target=7"
MAX_WIDTH = 88
MIN_WIDTH = 40


def arguments(parser: ArgumentParser) -> None:
    add_game(parser)
    option = parser.add_mutually_exclusive_group().add_argument
    option("--save", metavar="NAME", help="keep these rules under a name, to choose like a preset")
    option("--forget", metavar="NAME", help="drop the rules that were saved under a name")


def run(args: Namespace) -> int:
    if args.forget is not None:
        name = forget_rules(args.forget)
        print(json.dumps({"forgot": name}) if args.json else f"The rules saved as {name} are forgotten.")
        return 0
    if args.save is not None:
        name = save_rules(args.save, args.rules)
        as_word = "-".join(filter(None, map(fold, name.split())))  # which no shell needs quoted
        saved = f"Saved as {name}: {with_switches(args.rules)}. To play them: fourhand play {as_word}"
        print(json.dumps({"saved": name}) if args.json else saved)
        return 0
    if args.json:
        print(json.dumps(_to_json(args.rules), separators=(",", ":")))
        return 0
    print("\n\n".join(_page(args.rules)))
    if not args.game_given:
        for game in GAMES:
            if game is not args.rules.game:
                print(f"\nFor {game.title}: fourhand rules {game.name}")
    return 0


def _page(rules: Rules) -> Iterator[str]:
    game = rules.game
    yield _wrap(f"{titled(rules)}, first to {rules.target}")
    if changes := differences(rules):
        yield "\n".join([f"Different from {game.presets[0].name}:", *(_wrap(c, "  - ") for c in changes)])
    for number, paragraph in enumerate(describe(rules), start=1):
        yield _wrap(paragraph, f"{number}. ")
    presets = {
        preset.name: preset.about + (" (in force)" if preset is rules.preset else "")
        for preset in game.presets
    }
    yield _listing("Presets (--rules PRESET):", presets)
    saved = {name: with_switches(own) for name, own in load_saved_rules().by_name.items() if own.game is game}
    if saved:
        yield _listing("Saved on this device (--save NAME, --forget NAME):", saved)
    switches = {
        f"{switch.name}={as_typed(rules[switch.name])}": f"{switch.about} ({switch.choices_in_words})"
        for switch in game.switches
        if switch.name in rules.preset.defaults
    }
    yield _listing("Switches in force (--rule NAME=VALUE):", switches)


def _listing(heading: str, rows: dict[str, str]) -> str:
    column = max(map(len, rows))
    return "\n".join([heading, *(_wrap(about, f"  {name:<{column}}  ") for name, about in rows.items())])


def _wrap(text: str, lead: str = "") -> str:
    width = max(MIN_WIDTH, min(shutil.get_terminal_size().columns - 1, MAX_WIDTH))
    return textwrap.fill(
        text, width, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )


def _to_json(rules: Rules) -> dict[str, object]:
    return {
        "game": rules.game.name,
        "rules": rules.preset.name,
        "switches": rules.switches,
        "text": describe(rules),
        "differences": differences(rules),
        "presets": {preset.name: preset.defaults for preset in rules.game.presets},
    }
