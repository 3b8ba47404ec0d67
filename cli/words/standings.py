"""The standings, in columns or in sentences, and why a record is not in them."""

from collections.abc import Iterator, Sequence

from cli.words.phrases import as_a_bot, marked, side_name, versus
from p2p.i18n import _, joined, listed, ngettext, pgettext, verbatim, with_commas
from p2p.standings.counting import LeftOut, Reason
from p2p.standings.totals import Standings, StandingsRow
from p2p.table.charter import Charter
from p2p.table.outcome import Outcome
from p2p.table.record import NewerFormat
from p2p.table.verify import TooLarge
from p2p.text import clean

_MAX_PATH = 300

_REASONS: dict[Reason, str] = {
    "damaged": _("It is damaged, or is not a record."),
    "cheat": _("The device of {cheats} cheated in this match, as its signature proves."),
    "unfinished": _("It is unfinished."),
    "finished elsewhere": _("It is unfinished. The match counts, from a finished copy."),
    "too few": _("Fewer than half the match's devices signed its ending."),
    "outweighed": _("It contradicts another record of the match, which outweighs it."),
    "disputed": _("It contradicts another record of the match, and nothing decides between them."),
}
_COLUMNS = {  # each figure of a row, with its heading and its width
    "played": (pgettext("how many matches", "Played"), 6),
    "won": (pgettext("how many matches", "Won"), 5),
    "series_won": (pgettext("how many were won", "Series"), 8),
    "points_for": (pgettext("points scored", "For"), 7),
    "points_against": (pgettext("points lost", "Against"), 9),
    "courts": (_("Courts"), 8),
    "hang_jacks": (_("Hang jacks"), 12),
}


def why(record: LeftOut) -> str:
    """Why a record is not counted."""
    match record.reason:
        case OSError(strerror=cause):
            return _("It cannot be read: {why}.").format(why=cause)
        case TooLarge():
            return _("It is too large to be a record.")
        case NewerFormat():
            return _("A newer version of fourhand wrote it.")
        case reason:
            return _REASONS[reason].format(cheats=listed(record.cheats or [""]))


def left_out(standings: Standings) -> list[str]:
    return [
        _("Left out {record}: {why}").format(record=clean(str(each.path), _MAX_PATH), why=why(each))
        for each in standings.left_out
    ]


def summary(standings: Standings) -> str:
    """How many matches count, and how many of them lack a signature."""
    matches, unagreed = standings.matches, standings.unagreed
    if not matches:
        return _("There is no finished match to add up.")
    some = ngettext(
        "Not everyone signed {number} of them.", "Not everyone signed {number} of them.", unagreed
    )
    unsigned = some.format(number=unagreed) if matches > 1 else _("Not everyone signed it.")
    return joined(
        ngettext("{number} match.", "{number} matches.", matches).format(number=matches),
        unsigned if unagreed else "",
        "" if standings.players else _("Only bots played."),
    )


def checking(done: int, total: int) -> list[str]:
    """How far the new records are checked. It moves by twentieths, since `--plain` prints each change."""
    text = ngettext("Checking {number} new record…", "Checking {number} new records…", total)
    return [
        joined(text.format(number=total), _("If you go back, what is done is kept.")),
        verbatim("{percent}%").format(percent=20 * done // total * 5),
    ]


def past_match(charter: Charter, outcome: Outcome | None, taken_over: bool) -> str:
    """A match's line in the list of past ones. The result comes first, since a narrow screen cuts the end."""
    teams, game = versus(marked(charter.seats)), charter.rules.preset.title
    bots = {seat.name for seat in charter.seats if seat.kind == "bot"}

    def pair(names: Sequence[str]) -> str:
        shown = [as_a_bot(name) if name in bots else name for name in names]
        return _("two bots") if bots.issuperset(names) else side_name(shown)

    match outcome:
        case Outcome(status="finished", score=score, winner=int(winner), names=names):
            winners, losers = pair(names[winner::2]), pair(names[1 - winner :: 2])
            result = _dashed(max(score), min(score))
            return _("{score} {winners} beat {losers}, {game}").format(
                score=result, winners=winners, losers=losers, game=game
            )
        case Outcome(status="unfinished", score=score) if taken_over:
            return _("{score} until a stand-in: {teams}, {game}").format(
                score=_dashed(*score), teams=teams, game=game
            )
        case Outcome(status="unfinished", score=score):
            return _("{score} unfinished: {teams}, {game}").format(
                score=_dashed(*score), teams=teams, game=game
            )
        case Outcome(status="side game", score=score):
            return _("{score} side game: {teams}, {game}").format(
                score=_dashed(*score), teams=teams, game=game
            )
        case Outcome():
            return _("fails its checks: {teams}, {game}").format(teams=teams, game=game)
    return _("checking: {teams}, {game}").format(teams=teams, game=game)


def named(line: StandingsRow) -> str:
    """The name of a row's player, or both names of its pair."""
    return side_name(line.names)


def results(line: StandingsRow) -> str:
    """A row's figures as a list, without the feats that it has none of."""
    series, courts, jacks = line.series_won, line.courts, line.hang_jacks
    parts = (
        _("won {won} of {played}").format(won=line.won, played=line.played),
        ngettext("{number} series won", "{number} series won", series).format(number=series)
        if series
        else "",
        _("points {score}").format(score=_dashed(line.points_for, line.points_against)),
        ngettext("{number} court", "{number} courts", courts).format(number=courts) if courts else "",
        ngettext("{number} hang jack", "{number} hang jacks", jacks).format(number=jacks) if jacks else "",
    )
    return with_commas(filter(None, parts))


def in_a_sentence(who: str, line: StandingsRow) -> str:
    return _("{who}: {results}.").format(who=who, results=results(line))


def report(standings: Standings, in_columns: bool) -> Iterator[str]:
    """The lines that `standings` prints."""
    yield summary(standings)
    for game, ranking in standings.by_game.items():
        yield from ("", game) if len(standings.by_game) > 1 else ()
        for title, heading, lines in (
            (_("Player"), _("Players, the best first:"), ranking.players),
            (_("Pair"), _("Pairs, the best first:"), ranking.pairs),
        ):
            if lines:
                yield ""
                yield from _columns(title, lines) if in_columns else _sentences(heading, lines)
    for dispute in standings.disputed:
        signed = _dashed(*dispute.agreed_score) if dispute.agreed_score else pgettext("no score", "none")
        yield ""
        yield _("Disputed, so not counted: {teams}. Last score signed by all: {score}.").format(
            teams=versus(dispute.names), score=signed
        )
    if standings.left_out:
        yield ""
        yield from left_out(standings)


def _columns(title: str, lines: Sequence[StandingsRow]) -> Iterator[str]:
    """The rows as a table.

    Names come last, so that no script's width or direction can push a figure out of its column.
    """
    has_series = any(line.series_won for line in lines)
    columns = [
        (figure, *column) for figure, column in _COLUMNS.items() if has_series or figure != "series_won"
    ]
    yield "".join(heading.rjust(width) for figure, heading, width in columns) + f"  {title}"
    for line in lines:
        yield (
            "".join(f"{getattr(line, figure):{width}}" for figure, heading, width in columns)
            + f"  {named(line)}"
        )


def _sentences(heading: str, lines: Sequence[StandingsRow]) -> Iterator[str]:
    yield heading
    yield from (in_a_sentence(listed(line.names), line) for line in lines)


def _dashed(one: int, other: int) -> str:
    return f"{one}-{other}"
