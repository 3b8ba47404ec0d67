"""What a record proves, and what it does not, in plain words."""

import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path

from cli.words.phrases import count
from cli.words.voice import Voice
from p2p.engine import DECK
from p2p.engine.rules import as_typed
from p2p.table.charter import Charter, fingerprint
from p2p.table.contradiction import Contradiction
from p2p.table.deal import Deal
from p2p.table.events import Dropped, Left, Returned, Seated
from p2p.table.lineup import Lineup
from p2p.table.match_flow import MatchFlow
from p2p.table.outcome import Outcome
from p2p.table.ruling import rule
from p2p.table.verify import Problem, Report

WIDTH = 79

_ENDINGS = {
    "played": "",
    "forfeit": "Abandoned and forfeited. ",
    "redeal": "Abandoned at no cost. ",
    "practice": "Set aside as practice, to take a move back. ",
}
_DAMAGED_AT = "BROKEN. The file is damaged at entry {entry}: {what}. That blames nobody."
_DAMAGED = "BROKEN. The file is damaged or is not a record: {what}. That blames nobody."


def what_it_proves(report: Report, path: Path) -> str:
    paragraphs = [] if report.log is None else _Account(report, report.log.flow).paragraphs()
    if report.problem and not report.problem.seats:
        damage = _DAMAGED_AT if report.log else _DAMAGED
        paragraphs.append([damage.format(entry=report.problem.entry, what=report.problem.what)])
    elif report.log is None:
        paragraphs.append(["UNFINISHED. The record stops before it says who was playing."])
    return "\n\n".join([f"Record {path}", *("\n".join(map(_wrap, lines)) for lines in paragraphs)])


def where_they_part(dispute: Contradiction, one: Path, other: Path) -> str:
    if dispute.kind == "fingerprint":
        return _wrap(f"CONTRADICTION. {one} and {other} are different tables with one fingerprint.")
    if dispute.kind == "handover":
        return _wrap(
            f"CONTRADICTION. One of {one} and {other} takes over from the other "
            f"at {_score(dispute.score)}, a score that it never had."
        )
    who = Voice(dispute.names).who
    when = f"in deal {dispute.deal}" if dispute.deal else "before the first deal"
    lines = [
        "CONTRADICTION. Two records of one table tell different stories.",
        f"They part at step {dispute.step}, {when}, at {_score(dispute.score)}. From there:",
    ]
    for path, signers in zip((one, other), dispute.signers, strict=True):
        lines.append(f"  {who(*signers) if signers else 'Nobody'} signed {path}.")
    if dispute.two_faced:
        lines.append(f"The device of {who(*dispute.two_faced)} signed both, which proves that it cheated.")
    return "\n".join(map(_wrap, lines))


def what_counts(outcomes: Mapping[Path, Outcome]) -> str:
    """The ruling on records of one match that contradict each other."""
    ruling = rule(outcomes.values())
    if (counted := ruling.counted) and counted.winner is not None:
        path = next(path for path, outcome in outcomes.items() if outcome == counted)
        return _wrap(f"WHAT COUNTS is {path}: {Voice(counted.names).side(counted.winner)} won.")
    signed = (
        f" The last score that all signed was {_score(ruling.agreed_score)}." if ruling.agreed_score else ""
    )
    return _wrap(f"{'DISPUTED' if ruling.disputed else 'NO RESULT'}. The match counts for nobody.{signed}")


def _device(lineup: Lineup, device: int) -> str:
    return Voice(lineup.names).who(*lineup.seats_of(device))


def _score(score: tuple[int, int]) -> str:
    return f"{score[0]}-{score[1]}"


def _wrap(line: str) -> str:
    return textwrap.fill(
        line,
        WIDTH,
        subsequent_indent="    " if line.startswith(" ") else "",
        break_on_hyphens=False,
        break_long_words=False,
    )


class _Account:
    def __init__(self, report: Report, flow: MatchFlow) -> None:
        self._report, self._flow = report, flow
        self._charter: Charter = flow.charter
        voice = Voice(flow.charter.names)
        self._who, self._team = voice.who, Voice(report.outcome.names).side

    def paragraphs(self) -> list[list[str]]:
        every = [self._heading(), *self._story(), self._voided(), self._limits(), self._verdict()]
        return [lines for lines in every if lines]

    def _heading(self) -> list[str]:
        charter, rules = self._charter, self._charter.rules
        switches = "".join(f", {name}={as_typed(value)}" for name, value in rules.overrides.items())
        lines = [
            f"Table {charter.fingerprint}: {rules.game.title} ({rules.preset.name}{switches})",
            f"{self._who(0, 2)} against {self._who(1, 3)}, on {count(len(charter.devices), 'device')}.",
        ]
        if any(charter.opening.score):
            lines.append(f"It starts from {_score(charter.opening.score)}, as its charter says.")
        if charter.opening.continues:
            lines.append(f"It takes over from table {fingerprint(charter.opening.continues)}.")
        return lines

    def _deal(self, deal: Deal) -> Iterator[str]:
        lineup, named = deal.lineup, Voice(deal.lineup.names).who
        yield f"Deal {deal.number}, dealt by {named(deal.state.dealer)}"
        for device in deal.devices:
            who, seal = _device(lineup, device), deal.commitments[device].hex()[:8]
            if device in deal.seeds:
                yield f"  {who} committed to {seal}; the seed matches."
            else:
                yield f"  {who} committed to {seal}; the seed is missing."
        for device in deal.devices:
            if stood_in := set(deal.seats_run_by(device)) - set(lineup.seats_of(device)):
                yield f"  The device of {_device(lineup, device)} also played for {named(*stood_in)}."
        if deal.deck:
            yield "  The deck was exactly the one that those seeds give."
        elif deal.how == "played" and deal.stacked_by is None:
            yield "  Without every seed the deck cannot be shown. The proofs hold, so the result stands."
        if (hider := deal.state.hider) is not None:
            yield f"  {_hid(named(hider), deal)}"
        if played := sum(move in DECK for move in deal.state.moves):
            yield f"  Cards played: {played}. Each was proved to be from that hand, and no revoke."
        if deal.how:
            yield f"  {_ENDINGS[deal.how]}Score {_score(deal.state.score)}."
        else:
            yield "  The record stops in this deal."

    def _story(self) -> Iterator[list[str]]:
        deals = {deal.number: deal for deal in self._report.deals}
        for number in range(self._flow.number + 1):
            lines = [*self._deal(deals[number])] if number in deals else []
            for change in self._report.changes:
                match change:
                    case Dropped(deal) if deal == number:
                        lines.append(self._drop(change))
                    case Returned(deal, seats) if deal == number:
                        yield [f"{self._in_deal(deal).who(*seats)} came back for deal {deal}."]
                    case Left(deal, seats) if deal == number:
                        yield [
                            f"{self._in_deal(deal - 1).who(*seats)} left before deal {deal}, and signed that."
                        ]
                    case Seated(deal, seat, name) if deal == number:
                        yield [
                            f"{name} took the seat of {self._in_deal(deal - 1).who(seat)} for deal {deal}."
                        ]
            yield lines

    def _in_deal(self, number: int) -> Voice:
        """The players' names as they were then."""
        earlier = [deal.lineup for deal in self._report.deals if deal.number <= number]
        return Voice((earlier[-1] if earlier else self._charter.lineup).names)

    def _voided(self) -> list[str]:
        if not self._report.voided_by:
            return []
        return [
            f"PLAY WAS VOIDED. By the word of {self._who(*self._report.voided_by)}, the table split, and "
            "both halves went on. They gave that play up, and came back to the deal that it interrupted."
        ]

    def _drop(self, drop: Dropped) -> str:
        when = f"In deal {drop.deal}" if drop.deal else "Before the first deal"
        who = self._in_deal(drop.deal).who
        if drop.alone:
            return f"{when}, {who(*drop.by)} went on alone, without {who(*drop.seats)}."
        return f"{when}, {who(*drop.by)} dropped {who(*drop.seats)} by a vote."

    def _limits(self) -> list[str]:
        report, charter = self._report, self._charter
        lineups = list(dict.fromkeys([charter.lineup, *(deal.lineup for deal in report.deals)]))
        shared = (_device(each, d) for each in lineups for d in each.present if len(each.seats_of(d)) > 1)
        exposed = (each.names[each.exposed] for each in lineups if each.exposed is not None)
        lines = ["What this cannot prove:", "  - That players did not show or tell each other their cards."]
        lines += [
            f"  - {who} shared one device, which knew all their cards." for who in dict.fromkeys(shared)
        ]
        lines += [
            f"  - One device ran the other three seats, so it could work out {name}'s hand."
            for name in dict.fromkeys(exposed)
        ]
        if report.phones:
            lines.append(
                f"  - {self._who(*report.phones)} played by phone, trusting the device that served it."
            )
        if any(isinstance(change, Dropped) for change in report.changes):
            lines.append("  - That anyone who was dropped had really left. A drop blames nobody.")
        return [*lines, f"  - That this is your match: check that your screen showed {charter.fingerprint}."]

    def _verdict(self) -> list[str]:
        report, flow = self._report, self._flow
        if problem := report.problem:
            return [self._cheat(problem)] if problem.seats else []
        if report.side_game:
            return [
                f"SIDE GAME. It is sound, but does not count: {self._who(*report.left_by)} left it at "
                f"{_score(flow.score)} for another game of this table."
            ]
        if not report.finished or report.winner is None:
            torn = " Its last write was cut short." if report.torn else ""
            counts = " The winning score was signed, so it counts." if report.outcome.stands else ""
            return [f"UNFINISHED. Everything so far is sound, at {_score(flow.score)}.{torn}{counts}"]
        result = f"{self._team(report.winner)} won {_score((max(flow.score), min(flow.score)))}"
        if report.agreed:
            return [f"VERIFIED. Every check passed, and every device signed the result: {result}."]
        signed = _score(flow.score_signed_by_all or self._charter.opening.score)
        return [
            f"SOUND, BUT NOT AGREED BY ALL. The last score that every device signed was {signed}.",
            *self._played_alone(),
            f"According to {self._in_deal(flow.number).who(*self._witnesses())}: {result}.",
            *(
                []
                if report.outcome.stands
                else ["Fewer than half the devices signed that, so it does not count."]
            ),
        ]

    def _played_alone(self) -> Iterator[str]:
        for device in range(len(self._report.devices)):
            if deals := [deal for deal in self._report.deals if deal.devices == (device,)]:
                yield (
                    f"One device, that of {_device(deals[0].lineup, device)}, ran all four hands and knew "
                    f"all their cards in {count(len(deals), 'deal')}, from deal {deals[0].number}."
                )

    def _witnesses(self) -> tuple[int, ...]:
        """Who stands behind the result. In version 1, coming back is no consent to a drop."""
        if self._flow.dialect.roll_call_is_consent:
            return self._flow.lineup.seats_of(*self._flow.lineup.present)
        drops = [change for change in self._report.changes if isinstance(change, Dropped)]
        return tuple(sorted(set(drops[0].by).intersection(*(drop.by for drop in drops)))) or drops[-1].by

    def _cheat(self, problem: Problem) -> str:
        who, winner = Voice(self._flow.lineup.names).who(*problem.seats), self._report.winner
        proof = (
            f"CHEAT. At entry {problem.entry}, the device of {who} {problem.what}. Its signature proves it."
        )
        return proof if winner is None else f"{proof} {self._team(winner)} win the match."


def _hid(who: str, deal: Deal) -> str:
    if shown := deal.state.shown:
        return f"{who} laid {shown} face down. The card shown was proved to be that one."
    card = next(filter(None, (deal.start.split(move)[1] for move in deal.moves)), None)
    return f"{who} laid {card or 'a card'} face down, and it was never shown."
