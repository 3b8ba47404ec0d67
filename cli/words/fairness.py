"""The answer to "Was it fair?": the verdict, why it can be believed, the luck, and the hands."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from cli.words.cards import card_names, sort_hand, suit_name
from cli.words.phrases import marked, side_name, titled
from cli.words.voice import Score, Voice
from p2p.i18n import _, joined, verbatim
from p2p.table.deal import Deal
from p2p.table.events import Dropped, Left, Returned, Seated
from p2p.table.lineup import Lineup
from p2p.table.log import Log
from p2p.table.luck import TeamShare, What, luck
from p2p.table.verify import Problem, Report, SeatChange

# A record is this computer's own; or tells the same story as its own; or another; or it has none.
# To a phone, the record is that of the laptop by which it is "served".
Provenance = Literal["own", "served", "same", "contradicts", "unknown"]

TITLE, ASK = _("Was it fair?"), _("was it fair?")
PICK_A_MATCH = _("Pick a match to check its shuffles, and to see every hand.")
CHECKING = _("Checking every shuffle and every card…")
UNREADABLE = _("The record cannot be read: {why}.")
SEE_FULL = _("fourhand verify --full lists every seal and every check.")
UNUSUAL = 2.6  # standard deviations: one figure in a hundred

_DETAIL, _BULLET = verbatim("  {line}"), verbatim("  - {line}")

_WHY = (
    _("Every computer sealed its shuffle before a card was dealt, so nobody could stack the deck."),
    _("Each hand stayed locked to all but its own computer until the deal was over."),
    _(
        "Every card came with a proof that it was in that hand, "
        "and that the player followed suit if they could."
    ),
)
_WHY_ALONE = (
    _("The shuffle was sealed before a card was dealt, and the cards were the ones that it gave."),
    _("Each bot was shown only its own hand and the cards on the table."),
    _WHY[2],
)
_PROVENANCE: dict[Provenance, str] = {
    "own": _("This is this computer's own record of the match."),
    "served": _("This is the record kept by the laptop that serves this page."),
    "same": _("It matches this computer's own copy of the match."),
    "contradicts": _("It does NOT match this computer's own copy. Name both records to see which counts."),
    "unknown": _("This computer has no copy of this match, so check that your screen showed {fingerprint}."),
}
_LUCK: dict[What, str] = {
    # Translators: {ours} and {theirs} are the teams. They had {we} and {they}, and expected {us} and {them}.
    "aces": _("Aces: {ours} {we}, {theirs} {they}. Chance gives {us:.1f} and {them:.1f}."),
    "trumps": _("Trumps: {ours} {we}, {theirs} {they}. Chance gives {us:.1f} and {them:.1f}."),
    "kicks": _("Kick points: {ours} {we}, {theirs} {they}. Chance gives {us:.1f} and {them:.1f}."),
}
_DEALS = {
    "played": _("Deal {number}, dealt by {dealer}."),
    "forfeit": _("Deal {number}, dealt by {dealer}, was abandoned and forfeited."),
    "redeal": _("Deal {number}, dealt by {dealer}, was abandoned at no cost."),
    "practice": _("Deal {number}, dealt by {dealer}, was set aside as practice, to take a move back."),
    None: _("Deal {number}, dealt by {dealer}, is where the record stops."),
}


def answer(report: Report, provenance: Provenance) -> list[list[str]]:
    """The whole answer, as paragraphs of lines. An indented line belongs to the one before."""
    if not (log := report.log):
        return [verdict(report)]
    charter = log.charter
    one, other = _teams(marked(charter.seats), _first_team(report))
    match = _("{game}: {one} v {other}.").format(game=titled(charter.rules), one=one, other=other)
    opening = [*verdict(report), match, _PROVENANCE[provenance].format(fingerprint=charter.fingerprint)]
    if report.problem:
        return [opening]
    why = _WHY if len(log.devices) > 1 else _WHY_ALONE
    limits = [_("What this cannot prove:"), *(_BULLET.format(line=line) for line in _limits(report, log))]
    paragraphs = opening, why, limits, _luck(report), *_story(report, log)
    return [list(lines) for lines in paragraphs if lines]


def of_record(path: Path) -> str:
    return _("The record is {path}").format(path=path)


def verdict(report: Report) -> list[str]:
    """What the record shows. The first words are in capitals, and docs/fairness.md explains each."""
    log, problem = report.log, report.problem
    if problem and not problem.seats:
        return [_damage(problem, has_charter=log is not None)]
    if not log:
        return [_("UNFINISHED. The record stops before it says who was playing.")]
    players, standing = Voice(log.lineup.names), score(log.flow.score, log.lineup.names, _first_team(report))
    if problem:
        # Translators: {what} is what the device did, as a verb and its object.
        text = _("CHEAT. At entry {entry}, the device of {who} {what}. Its signature proves it.")
        proof = text.format(entry=problem.entry, who=players.who(*problem.seats), what=problem.what)
        if report.winner is None:
            return [proof]
        return [joined(proof, Voice(report.outcome.names).of_team(report.winner, "{who} win the match."))]
    if report.side_game:
        return [
            players.sentence(
                report.left_by,
                "SIDE GAME. It is sound, but does not count: {who} left it at {score} for another game.",
                "SIDE GAME. It is sound, but does not count: {who} left it at {score} for another game.",
                score=standing,
            )
        ]
    if not report.finished or report.winner is None:
        sound = _("UNFINISHED. Everything so far is sound, at {score}.").format(score=standing)
        torn = _("Its last write was cut short.") if report.torn else ""
        counts = _("The winning score was signed, so it counts.") if report.outcome.stands else ""
        return [joined(sound, torn, counts)]
    return list(_result(report, log, report.winner))


def _result(report: Report, log: Log, winner: int) -> Iterator[str]:
    """The verdict on a sound record of a whole match."""
    teams, won = Voice(report.outcome.names), f"{max(log.flow.score)}-{min(log.flow.score)}"
    if report.agreed:
        yield teams.of_team(
            winner,
            "VERIFIED. The match was fair, and everyone signed the result: {who} won {score}.",
            score=won,
        )
        return
    yield teams.of_team(
        winner,
        "SOUND, BUT NOT AGREED BY ALL. According to {witnesses}: {who} won {score}.",
        witnesses=Voice(log.lineup.names).who(*_witnesses(report, log)),
        score=won,
    )
    signed = score(log.flow.score_signed_by_all or log.charter.opening.score, report.outcome.names, winner)
    yield _("The last score that everyone signed was {score}.").format(score=signed)
    if not report.outcome.stands:
        yield _("Fewer than half the table signed this ending, so it does not count.")


def score(points: Score, names: Sequence[str], first: int = 0) -> str:
    """A score with whose it is, from the team that is `first`: "Bo & Di 3, Al & Cy 1"."""
    ours, theirs = _teams(names, first)
    text = _("{ours} {we}, {theirs} {they}")
    return text.format(ours=ours, we=points[first], theirs=theirs, they=points[1 - first])


def _first_team(report: Report) -> int:
    """The team that is named first all through a report: the winners, as in its verdict."""
    return report.winner or 0


def _teams(names: Sequence[str], first: int) -> list[str]:
    return [side_name(names[side::2]) for side in (first, 1 - first)]


def device_of(lineup: Lineup, device: int) -> str:
    """The players at a device, by which it is known."""
    return Voice(lineup.names).who(*lineup.seats_of(device))


def _damage(problem: Problem, has_charter: bool) -> str:
    if has_charter:
        text = _("BROKEN. The file is damaged at entry {entry}: {why}. That blames nobody.")
        return text.format(entry=problem.entry, why=problem.what)
    text = _("BROKEN. The file is damaged or is not a record: {why}. That blames nobody.")
    return text.format(why=problem.what)


def _witnesses(report: Report, log: Log) -> tuple[int, ...]:
    """Who stands behind the result. In version 1, coming back is no consent to a drop."""
    if log.flow.dialect.roll_call_is_consent:
        return log.lineup.seats_of(*log.lineup.present)
    drops = [change for change in report.changes if isinstance(change, Dropped)]
    return tuple(sorted(set(drops[0].by).intersection(*(drop.by for drop in drops)))) or drops[-1].by


def _limits(report: Report, log: Log) -> Iterator[str]:
    """Each thing that this record cannot prove."""
    lineups = list(dict.fromkeys([log.charter.lineup, *(deal.lineup for deal in report.deals)]))
    if len(log.devices) == 1:
        yield _("That the program was not changed. One computer held all four hands.")
    else:
        yield _("That players did not show or tell each other their cards.")
        shared = (Voice(each.names).who(*seats) for each in lineups for seats in each.shared)
        for who in dict.fromkeys(shared):
            yield _("{who} shared one device, which knew all their cards.").format(who=who)
        for name in dict.fromkeys(each.names[each.exposed] for each in lineups if each.exposed is not None):
            text = _("One device ran the other three seats, so it could work out {name}'s hand.")
            yield text.format(name=name)
        alone = {
            device_of(deal.lineup, *deal.devices): deal for deal in report.deals[::-1] if not deal.devices[1:]
        }
        for who, deal in alone.items():
            text = _("One device, that of {who}, ran all four hands from deal {deal}.")
            yield text.format(who=who, deal=deal.number)
    phones = (seat.name for each in lineups for seat in each.seats if seat.kind == "phone")
    for name in dict.fromkeys(phones):
        yield _("{name} played by phone, trusting the device that served it.").format(name=name)
    if any(isinstance(change, Dropped) for change in report.changes):
        yield _("That anyone who was dropped had really left. A drop blames nobody.")


def _luck(report: Report) -> list[str]:
    """What each team was dealt, beside what chance gives."""
    if not (shares := luck(report.deals)):
        return []
    first = _first_team(report)
    ours, theirs = _teams(report.outcome.names, first)
    in_order = {what: (pair[first], pair[1 - first]) for what, pair in shares.items()}
    lines = [
        _LUCK[what].format(
            ours=ours, theirs=theirs, we=we.had, they=they.had, us=we.expected, them=they.expected
        )
        for what, (we, they) in in_order.items()
    ]
    lines.append(_how_uneven([share for pair in shares.values() for share in pair]))
    return [_("How the luck fell:"), *(_DETAIL.format(line=line) for line in lines)]


def _how_uneven(shares: list[TeamShare]) -> str:
    if max(share.deviations for share in shares) < UNUSUAL:
        return _("Gaps like these are ordinary.")
    return _("That is an unusual run of cards, as one match in twenty or so has.")


def _story(report: Report, log: Log) -> Iterator[list[str]]:
    """A paragraph for each deal, and for each change of players."""
    charter, deals, first = log.charter, {deal.number: deal for deal in report.deals}, _first_team(report)
    if any(charter.opening.score):
        yield [
            _("The match started from {score}.").format(
                score=score(charter.opening.score, charter.names, first)
            )
        ]
    if report.voided_by:
        gave_up = Voice(log.lineup.names).sentence(
            report.voided_by, "{who} gave that play up.", "{who} gave that play up."
        )
        yield [joined(_("PLAY WAS VOIDED. The table split, and both sides went on."), gave_up)]
    before = charter.lineup
    for number in range(log.flow.number + 1):
        during = deals[number].lineup if number in deals else before
        changes = [change for change in report.changes if change.deal == number]
        yield [_change(change, before) for change in changes if not isinstance(change, Dropped)]
        drops = [_change(change, during) for change in changes if isinstance(change, Dropped)]
        yield [*(_hands(deals[number], first) if number in deals else ()), *drops]
        before = during


def _change(change: SeatChange, lineup: Lineup) -> str:
    voice = Voice(lineup.names)
    match change:
        case Dropped():
            return _drop(voice, change)
        case Returned(deal, seats):
            return voice.sentence(
                seats, "{who} came back for deal {deal}.", "{who} came back for deal {deal}.", deal=deal
            )
        case Left(deal, seats):
            return voice.sentence(
                seats,
                "{who} left before deal {deal}, and signed that.",
                "{who} left before deal {deal}, and signed that.",
                deal=deal,
            )
        case Seated(deal, seat, name):
            text = _("{name} took the seat of {who} for deal {deal}.")
            return text.format(name=name, who=voice.who(seat), deal=deal)


def _drop(voice: Voice, drop: Dropped) -> str:
    when = _("In deal {deal}").format(deal=drop.deal) if drop.deal else _("Before the first deal")
    parts = {"when": when, "absent": voice.who(*drop.seats)}
    if drop.alone:
        return voice.sentence(
            drop.by,
            # Translators: {when} is "In deal 3" or "Before the first deal".
            "{when}, {who} went on alone, without {absent}.",
            "{when}, {who} went on alone, without {absent}.",
            **parts,
        )
    return voice.sentence(
        drop.by,
        # Translators: {when} is "In deal 3" or "Before the first deal".
        "{when}, {who} dropped {absent} by a vote.",
        "{when}, {who} dropped {absent} by a vote.",
        **parts,
    )


def _hands(deal: Deal, first: int) -> Iterator[str]:
    """A deal's heading, and under it each hand and the score that it left."""
    state, names = deal.state, deal.lineup.names
    yield joined(
        _DEALS[deal.how].format(number=deal.number, dealer=names[state.dealer]),
        _("Trump {suit}.").format(suit=suit_name(state.trump)) if state.trump else "",
        _("Kicked {cards}.").format(cards=card_names(state.kicks)) if state.kicks else "",
    )
    if deal.hands:
        for name, hand in zip(marked(deal.lineup.seats), deal.hands, strict=True):
            yield verbatim("  {name}: {cards}").format(name=name, cards=card_names(sort_hand(hand)))
    elif deal.how == "played":
        closed = _(
            "Someone left before the deck was opened, so the hands cannot be shown. The result stands."
        )
        yield _DETAIL.format(line=closed)
    if deal.how in ("played", "forfeit"):
        yield _DETAIL.format(line=_("Score: {score}.").format(score=score(state.score, names, first)))
