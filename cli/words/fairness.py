"""The answer to "Was it fair?": the verdict, why it can be believed, the luck, and the hands."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from cli.words.cards import card_names, sort_hand, suit_name
from cli.words.phrases import marked, titled, versus
from cli.words.voice import Score, Voice
from p2p.table.deal import Deal
from p2p.table.events import Dropped, Left, Returned, Seated
from p2p.table.lineup import Lineup
from p2p.table.log import Log
from p2p.table.luck import TeamShare, What, luck
from p2p.table.verify import Problem, Report, SeatChange

# A record is this computer's own; or tells the same story as its own; or another; or it has none.
# To a phone, the record is that of the laptop by which it is "served".
Provenance = Literal["own", "served", "same", "contradicts", "unknown"]

TITLE, ASK = "Was it fair?", "was it fair?"
LIMITS, LUCK_AND_HANDS = "What this cannot prove", "The luck, and every hand"
UNREADABLE = "The record cannot be read: {why}."
SEE_FULL = "fourhand verify --full lists every seal and every check."
UNUSUAL = 2.6  # standard deviations: one figure in a hundred

_WHY = (
    "Every computer sealed its shuffle before a card was dealt, so nobody could stack the deck.",
    "Each hand stayed locked to all but its own computer until the deal was over.",
    "Every card came with a proof that it was in that hand, and that the player followed suit if they could.",
)
_WHY_ALONE = (
    "The shuffle was sealed before a card was dealt, and the cards were the ones that it gave.",
    "Each bot was shown only its own hand and the cards on the table.",
    _WHY[2],
)
_PROVENANCE: dict[Provenance, str] = {
    "own": "This is this computer's own record of the match.",
    "served": "This is the record kept by the laptop that serves this page.",
    "same": "It matches this computer's own copy of the match.",
    "contradicts": "It does NOT match this computer's own copy. Name both records to see which counts.",
    "unknown": "This computer has no copy of this match, so check that your screen showed {fingerprint}.",
}
_LUCK: dict[What, str] = {
    "aces": "Aces: {ours} {we}, {theirs} {they}. Chance gives {us:.1f} and {them:.1f}.",
    "trumps": "Trumps: {ours} {we}, {theirs} {they}. Chance gives {us:.1f} and {them:.1f}.",
    "kicks": "Kick points: {ours} {we}, {theirs} {they}. Chance gives {us:.1f} and {them:.1f}.",
}
_DEALS = {
    "played": "Deal {number}, dealt by {dealer}. Score {score}.",
    "forfeit": "Deal {number}, dealt by {dealer}, was abandoned and forfeited. Score {score}.",
    "redeal": "Deal {number}, dealt by {dealer}, was abandoned at no cost.",
    "practice": "Deal {number}, dealt by {dealer}, was set aside as practice, to take a move back.",
    None: "Deal {number}, dealt by {dealer}, is where the record stops.",
}


def answer(report: Report, provenance: Provenance) -> list[list[str]]:
    """Paragraphs of lines. An indented line belongs to the one before."""
    if not (log := report.log):
        return [verdict(report)]
    charter = log.charter
    match = f"{titled(charter.rules)}: {versus(marked(charter.seats))}."
    opening = [*verdict(report), match, _PROVENANCE[provenance].format(fingerprint=charter.fingerprint)]
    if report.problem:
        return [opening]
    why = _WHY if len(log.devices) > 1 else _WHY_ALONE
    paragraphs = [opening, list(why), list(_limits(report, log)), list(_luck(report)), *_story(report, log)]
    return [lines for lines in paragraphs if lines]


def of_record(path: Path) -> str:
    return f"The record is {path}"


def verdict(report: Report) -> list[str]:
    """Its first words are in capitals, and docs/fairness.md explains each."""
    log, problem = report.log, report.problem
    if problem and not problem.seats:
        return [_damage(problem, has_charter=log is not None)]
    if not log:
        return ["UNFINISHED. The record stops before it says who was playing."]
    flow, players, team = log.flow, Voice(log.lineup.names), Voice(report.outcome.names).side
    if problem:
        who = players.who(*problem.seats)
        proof = (
            f"CHEAT. At entry {problem.entry}, the device of {who} {problem.what}. Its signature proves it."
        )
        return [proof if report.winner is None else f"{proof} {team(report.winner)} win the match."]
    if report.side_game:
        who, at = players.who(*report.left_by), score(flow.score)
        return [f"SIDE GAME. It is sound, but does not count: {who} left it at {at} for another game."]
    if not report.finished or report.winner is None:
        torn = " Its last write was cut short." if report.torn else ""
        counts = " The winning score was signed, so it counts." if report.outcome.stands else ""
        return [f"UNFINISHED. Everything so far is sound, at {score(flow.score)}.{torn}{counts}"]
    result = f"{team(report.winner)} won {score((max(flow.score), min(flow.score)))}"
    if report.agreed:
        return [f"VERIFIED. The match was fair, and everyone signed the result: {result}."]
    signed = score(flow.score_signed_by_all or log.charter.opening.score)
    return [
        f"SOUND, BUT NOT AGREED BY ALL. According to {players.who(*_witnesses(report, log))}: {result}.",
        f"The last score that everyone signed was {signed}.",
        *(
            []
            if report.outcome.stands
            else ["Fewer than half the table signed this ending, so it does not count."]
        ),
    ]


def score(points: Score) -> str:
    return f"{points[0]}-{points[1]}"


def device_of(lineup: Lineup, device: int) -> str:
    return Voice(lineup.names).who(*lineup.seats_of(device))


def _damage(problem: Problem, has_charter: bool) -> str:
    if has_charter:
        return f"BROKEN. The file is damaged at entry {problem.entry}: {problem.what}. That blames nobody."
    return f"BROKEN. The file is damaged or is not a record: {problem.what}. That blames nobody."


def _witnesses(report: Report, log: Log) -> tuple[int, ...]:
    """Who stands behind the result. In version 1, coming back is no consent to a drop."""
    if log.flow.dialect.roll_call_is_consent:
        return log.lineup.seats_of(*log.lineup.present)
    drops = [change for change in report.changes if isinstance(change, Dropped)]
    return tuple(sorted(set(drops[0].by).intersection(*(drop.by for drop in drops)))) or drops[-1].by


def _limits(report: Report, log: Log) -> Iterator[str]:
    lineups = list(dict.fromkeys([log.charter.lineup, *(deal.lineup for deal in report.deals)]))
    yield "What this cannot prove:"
    if len(log.devices) == 1:
        yield "  - That the program was not changed. One computer held all four hands."
    else:
        yield "  - That players did not show or tell each other their cards."
        shared = (Voice(each.names).who(*seats) for each in lineups for seats in each.shared)
        for who in dict.fromkeys(shared):
            yield f"  - {who} shared one device, which knew all their cards."
        for name in dict.fromkeys(each.names[each.exposed] for each in lineups if each.exposed is not None):
            yield f"  - One device ran the other three seats, so it could work out {name}'s hand."
        alone = {
            device_of(deal.lineup, *deal.devices): deal for deal in report.deals[::-1] if not deal.devices[1:]
        }
        for who, deal in alone.items():
            yield f"  - One device, that of {who}, ran all four hands from deal {deal.number}."
    phones = (seat.name for each in lineups for seat in each.seats if seat.kind == "phone")
    for name in dict.fromkeys(phones):
        yield f"  - {name} played by phone, trusting the device that served it."
    if any(isinstance(change, Dropped) for change in report.changes):
        yield "  - That anyone who was dropped had really left. A drop blames nobody."


def _luck(report: Report) -> Iterator[str]:
    if not (shares := luck(report.deals)):
        return
    names = report.outcome.names
    ours, theirs = (f"{names[side]} & {names[side + 2]}" for side in (0, 1))
    yield "How the luck fell:"
    for what, (we, they) in shares.items():
        figures = {"we": we.had, "they": they.had, "us": we.expected, "them": they.expected}
        yield "  " + _LUCK[what].format(ours=ours, theirs=theirs, **figures)
    yield "  " + _how_uneven([share for pair in shares.values() for share in pair])


def _how_uneven(shares: list[TeamShare]) -> str:
    if max(share.deviations for share in shares) < UNUSUAL:
        return "Gaps like these are ordinary."
    return "That is an unusual run of cards, as one match in twenty or so has."


def _story(report: Report, log: Log) -> Iterator[list[str]]:
    charter, deals = log.charter, {deal.number: deal for deal in report.deals}
    if any(charter.opening.score):
        yield [f"The match started from {score(charter.opening.score)}."]
    if report.voided_by:
        who = Voice(log.lineup.names).who(*report.voided_by)
        yield [f"PLAY WAS VOIDED. The table split, and both sides went on. {who} gave that play up."]
    before = charter.lineup
    for number in range(log.flow.number + 1):
        during = deals[number].lineup if number in deals else before
        changes = [change for change in report.changes if change.deal == number]
        yield [_change(change, before) for change in changes if not isinstance(change, Dropped)]
        drops = [_change(change, during) for change in changes if isinstance(change, Dropped)]
        yield [*(_hands(deals[number]) if number in deals else ()), *drops]
        before = during


def _change(change: SeatChange, lineup: Lineup) -> str:
    who = Voice(lineup.names).who
    match change:
        case Dropped(deal, seats, by, alone):
            when = f"In deal {deal}" if deal else "Before the first deal"
            if alone:
                return f"{when}, {who(*by)} went on alone, without {who(*seats)}."
            return f"{when}, {who(*by)} dropped {who(*seats)} by a vote."
        case Returned(deal, seats):
            return f"{who(*seats)} came back for deal {deal}."
        case Left(deal, seats):
            return f"{who(*seats)} left before deal {deal}, and signed that."
        case Seated(deal, seat, name):
            return f"{name} took the seat of {who(seat)} for deal {deal}."


def _hands(deal: Deal) -> Iterator[str]:
    state, names = deal.state, deal.lineup.names
    heading = _DEALS[deal.how].format(
        number=deal.number, dealer=names[state.dealer], score=score(state.score)
    )
    trump = f" Trump {suit_name(state.trump)}." if state.trump else ""
    yield heading + trump + (f" Kicked {card_names(state.kicks)}." if state.kicks else "")
    if deal.hands:
        for name, hand in zip(marked(deal.lineup.seats), deal.hands, strict=True):
            yield f"  {name}: {card_names(sort_hand(hand))}"
    elif deal.how == "played":
        yield "  Someone left before the deck was opened, so the hands cannot be shown. The result stands."
