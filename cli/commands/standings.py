"""`standings`: add up past matches, by player and by pair."""

import csv
import io
import json
import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from cli.commands.common.progress import with_progress
from cli.failure import Failure
from cli.settings import load_settings
from cli.words import standings as words
from cli.words.glyphs import Glyphs
from cli.words.reports import RECORDS
from cli.words.usage import ONLY_ONE_OF
from p2p.device.home import Home
from p2p.engine import choose_rules
from p2p.i18n import listed
from p2p.standings.memory import Checked, Memory
from p2p.standings.search import search
from p2p.standings.selection import Selection
from p2p.standings.totals import Standings, StandingsRow, add_up

_FIGURES = ("played", "won", "points_for", "points_against", "courts", "hang_jacks")


def run(args: Namespace) -> None:
    if args.json + args.csv + args.browse > 1:
        raise Failure(ONLY_ONE_OF.format(options=listed(["--json", "--csv", "--browse"])))
    game = choose_rules(args.only_game).game if args.only_game else None
    selection = Selection(game, args.since, solo=not args.no_solo)
    checked, new = _recall(args.path)
    if args.browse:
        _browse(args, checked, new, selection)
        return
    checked.update(with_progress(Memory().verify(new), len(new), RECORDS))
    standings = add_up(selection.of(checked))
    if args.json:
        print(json.dumps(_to_json(standings), separators=(",", ":")))
    elif args.csv:
        sys.stdout.buffer.write(_to_csv(standings))
        for line in words.left_out(standings):
            print(line, file=sys.stderr)
    else:
        lines = words.report(standings, in_columns=not args.plain)
        print(*map(Glyphs(sys.stdout.encoding).line, lines), sep="\n")


def _browse(args: Namespace, checked: dict[Path, Checked], new: list[Path], selection: Selection) -> None:
    """Show the standings as a menu."""
    # Importing the front ends takes longer than adding up 500 records.
    from cli import concurrency
    from cli.commands.common.front_end import front_end_for
    from cli.menus.standings import StandingsMenu

    concurrency.run(front_end_for(args).choose(StandingsMenu(load_settings(), checked, new, selection)))


def _recall(typed: list[str]) -> tuple[dict[Path, Checked], list[Path]]:
    """What is known of the records at these paths, or of this device's own, and those yet to be verified."""
    own = Home().path / "records"
    paths = [Path(path).expanduser() for path in typed] or list(filter(Path.exists, [own]))
    records, closed = search(paths)
    checked = Memory().recall(records)
    return {**checked, **closed}, [record for record in records if record not in checked]


def _figures(line: StandingsRow) -> dict[str, int]:
    """The counts of a row that JSON and CSV give."""
    return {name: figure for name, figure in asdict(line).items() if name in _FIGURES}


def _to_json(standings: Standings) -> dict[str, object]:
    return {
        "matches": standings.matches,
        "unagreed": standings.unagreed,
        "players": [{"name": line.names[0], **_figures(line)} for line in standings.players],
        "pairs": [{"names": line.names, **_figures(line)} for line in standings.pairs],
        "disputed": [
            {"files": list(map(str, each.files)), "names": each.names, "agreed_score": each.agreed_score}
            for each in standings.disputed
        ],
        "left_out": [{"file": str(each.path), "why": words.why(each)} for each in standings.left_out],
    }


def _to_csv(standings: Standings) -> bytes:
    """The standings as CSV, with the byte order mark that Excel needs in order to read UTF-8."""
    text = io.StringIO()
    sheet = csv.DictWriter(text, ("kind", "name", "partner", *_FIGURES))
    sheet.writeheader()
    for kind, lines in (("player", standings.players), ("pair", standings.pairs)):
        for line in lines:
            names = dict(zip(("name", "partner"), map(_as_text, line.names), strict=False))
            sheet.writerow({"kind": kind, **names, **_figures(line)})
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A name in a form that a spreadsheet takes as text.

    A spreadsheet runs `=1+1`, and makes a number of `007`. It leaves alone what starts with a letter.
    """
    return name if name[0].isalpha() else f"'{name}"
