"""The standings, in columns or in sentences, and why a record is not in them."""

from collections.abc import Iterator, Sequence

from cli.words.phrases import count, joined, versus
from p2p.i18n import listed
from p2p.standings.counting import LeftOut, Reason
from p2p.standings.totals import Standings, StandingsRow
from p2p.table.charter import Charter
from p2p.table.outcome import Outcome
from p2p.table.record import NewerFormat
from p2p.table.verify import TooLarge
from p2p.text import clean

_MAX_PATH = 300

_REASONS: dict[Reason, str] = {
    "damaged": "It is damaged, or is not a record.",
    "cheat": "The device of {cheats} cheated in this match, as its signature proves.",
    "unfinished": "It is unfinished.",
    "finished elsewhere": "It is unfinished. The match counts, from a finished copy.",
    "too few": "Fewer than half the match's devices signed its ending.",
    "outweighed": "It contradicts another record of the match, which outweighs it.",
    "disputed": "It contradicts another record of the match, and nothing decides between them.",
}


def why(record: LeftOut) -> str:
    match record.reason:
        case OSError(strerror=cause):
            return f"It cannot be read: {cause}."
        case TooLarge():
            return "It is too large to be a record."
        case NewerFormat():
            return "A newer version of fourhand wrote it."
        case reason:
            return _REASONS[reason].format(cheats=listed(record.cheats or [""]))


def left_out(standings: Standings) -> list[str]:
    return [f"Left out {clean(str(each.path), _MAX_PATH)}: {why(each)}" for each in standings.left_out]


def summary(standings: Standings) -> str:
    matches = standings.matches
    if not matches:
        return "There is no finished match to add up."
    return joined(
        "1 match." if matches == 1 else f"{matches} matches.",
        f"Not everyone signed {standings.unagreed} of them." if standings.unagreed and matches > 1 else "",
        "Not everyone signed it." if standings.unagreed and matches == 1 else "",
        "" if standings.players else "Only bots played.",
    )


def past_match(charter: Charter, outcome: Outcome | None, taken_over: bool) -> str:
    """The result comes first, since a narrow screen cuts off the end."""
    names, preset = charter.names, charter.rules.preset.title
    match outcome:
        case Outcome(status="finished", score=score, winner=int(winner), names=names):
            winners, losers = (" & ".join(names[team::2]) for team in (winner, 1 - winner))
            return f"{max(score)}-{min(score)} {winners} beat {losers}, {preset}"
        case Outcome(status="unfinished", score=score) if taken_over:
            return f"{score[0]}-{score[1]} until a stand-in: {versus(names)}, {preset}"
        case Outcome(status="unfinished" | "side game" as status, score=score):
            return f"{score[0]}-{score[1]} {status}: {versus(names)}, {preset}"
        case Outcome():
            return f"fails its checks: {versus(names)}, {preset}"
    return f"checking: {versus(names)}, {preset}"


def named(line: StandingsRow) -> str:
    return " & ".join(line.names)


def results(line: StandingsRow) -> str:
    parts = [f"won {line.won} of {line.played}", f"points {line.points_for}-{line.points_against}"]
    parts[1:1] = [f"{line.series_won} series won"] if line.series_won else []
    feats = {"court": line.courts, "hang jack": line.hang_jacks}
    return ", ".join([*parts, *(count(number, feat) for feat, number in feats.items() if number)])


def report(standings: Standings, in_columns: bool) -> Iterator[str]:
    yield summary(standings)
    for game, ranking in standings.by_game.items():
        yield from ("", game) if len(standings.by_game) > 1 else ()
        for title, lines in (("Player", ranking.players), ("Pair", ranking.pairs)):
            if lines:
                yield ""
                yield from _columns(title, lines) if in_columns else _sentences(title, lines)
    for dispute in standings.disputed:
        signed = "{}-{}".format(*dispute.agreed_score) if dispute.agreed_score else "none"
        yield ""
        yield f"Disputed, so not counted: {versus(dispute.names)}. Last score signed by all: {signed}."
    if standings.left_out:
        yield ""
        yield from left_out(standings)


def _columns(title: str, lines: Sequence[StandingsRow]) -> Iterator[str]:
    """Names come last, so that no script's width or direction can push a figure out of its column."""
    has_series = any(line.series_won for line in lines)
    yield f"Played  Won{'  Series' * has_series}    For  Against  Courts  Hang jacks  {title}"
    for line in lines:
        yield (
            f"{line.played:6}{line.won:5}{f'{line.series_won:8}' * has_series}{line.points_for:7}"
            f"{line.points_against:9}{line.courts:8}{line.hang_jacks:12}  {named(line)}"
        )


def _sentences(title: str, lines: Sequence[StandingsRow]) -> Iterator[str]:
    yield f"{title}s, the best first:"
    yield from (f"{listed(line.names)}: {results(line)}." for line in lines)
