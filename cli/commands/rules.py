"""`rules`: show the rules in force, or save them under a name."""

import json
import shutil
import textwrap
from argparse import Namespace
from collections.abc import Iterator

from cli.failure import Failure
from cli.games import describe, differences
from cli.saved_rules import forget_rules, load_saved_rules, save_rules
from cli.words import reports as words
from cli.words.phrases import as_named, with_switches
from cli.words.usage import ONLY_ONE_OF
from p2p.engine import GAMES, Rules
from p2p.engine.registry import fold
from p2p.engine.rules import as_typed
from p2p.i18n import listed

MAX_WIDTH = 88
MIN_WIDTH = 40


def run(args: Namespace) -> None:
    if args.save is not None and args.forget is not None:
        raise Failure(ONLY_ONE_OF.format(options=listed(["--save", "--forget"])))
    if args.forget is not None:
        name = forget_rules(args.forget)
        print(json.dumps({"forgot": name}) if args.json else words.FORGOTTEN.format(name=name))
    elif args.save is not None:
        name = save_rules(args.save, args.rules)
        word = "-".join(filter(None, map(fold, name.split())))  # which no shell needs quoted
        saved = words.SAVED.format(name=name, rules=with_switches(args.rules), word=word)
        print(json.dumps({"saved": name}) if args.json else saved)
    elif args.json:
        print(json.dumps(_to_json(args.rules), separators=(",", ":")))
    else:
        others = [] if args.game_given else [game for game in GAMES if game is not args.rules.game]
        print(
            *_page(args.rules),
            *(words.OTHER_GAME.format(title=game.title, name=game.name) for game in others),
            sep="\n\n",
        )


def _page(rules: Rules) -> Iterator[str]:
    """The paragraphs that describe some rules, with the presets and switches that could change them."""
    game = rules.game
    yield _wrap(words.HEADLINE.format(rules=as_named(rules), target=rules.target))
    if changes := differences(rules):
        heading = words.DIFFERENT_FROM.format(game=game.title)
        yield "\n".join([heading, *(_wrap(change, "  - ") for change in changes)])
    for number, paragraph in enumerate(describe(rules), start=1):
        yield _wrap(paragraph, f"{number}. ")
    presets = {preset.name: preset.about for preset in game.presets}
    presets[rules.preset.name] = words.IN_FORCE.format(about=rules.preset.about)
    yield _listing(words.PRESETS, presets)
    saved = {name: with_switches(own) for name, own in load_saved_rules().by_name.items() if own.game is game}
    if saved:
        yield _listing(words.SAVED_HERE, saved)
    values = {**rules.preset.defaults, **rules.switches}
    switches = {
        f"{switch.name}={as_typed(values[switch.name])}": f"{switch.about} ({switch.choices_in_words})"
        for switch in game.switches
        if switch.name in values
    }
    yield _listing(words.SWITCHES, switches)


def _listing(heading: str, rows: dict[str, str]) -> str:
    """A heading over two columns: names, and what is said of each."""
    column = max(map(len, rows))
    return "\n".join([heading, *(_wrap(about, f"  {name:<{column}}  ") for name, about in rows.items())])


def _wrap(text: str, lead: str = "") -> str:
    """Wrap text to the terminal, hanging it after `lead`."""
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
