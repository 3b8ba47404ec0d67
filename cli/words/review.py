"""What is said in looking back over a deal or a match."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from cli.words.phrases import count
from cli.words.voice import Voice
from p2p.bots import Judgement
from p2p.engine import State, View
from p2p.i18n import listed

WORST = 3  # costly moves that are told for each player

METHOD = "Each choice is judged on what its player could know."
NO_REGRETS = "Nothing to change: no move cost much, given what could be known at the time."
SEE_THE_REPLAY = "fourhand replay shows each of these on the table, and lets you try it again."
CHANCE_TITLE = "Chance of winning the match"
CHANCE_METHOD = "It goes by the score alone, as if the teams played equally well."
CHANCE, ODDS = "Chance", "{ours}% to {theirs}%"
CLOSED_DEAL = "Deal {deal} cannot be opened, since a device left with its seed."
SCORE = "The score: {standing}."
NOT_JUDGED = "Deal {deal} is not judged, since its cards are not known."
POINTS_TO_EXPECT, CHOSEN = "Points to expect", "chosen"
LOOKING = "Looking for a costly move…"
NO_CHOICE = "No choice was made here."
CANNOT_TRY = "This deal's cards are not known, so it cannot be tried again."

MoveName = Callable[[str], str]


@dataclass(frozen=True)
class Decision:
    """A move that had a choice, with the view that it was made from."""

    deal: int
    view: View
    move: str

    @property
    def seat(self) -> int:
        return self.view.seat

    @property
    def index(self) -> int:
        """Among the moves of its deal."""
        return len(self.view.state.moves)


@dataclass(frozen=True)
class Chance:
    """The chance of winning the match, at one score."""

    deal: int  # the one just played; 0 at the start
    score: tuple[int, int]
    of_team_0: float

    def percent(self, team: int) -> int:
        """0 and 100 are kept for a match that is over."""
        chance = 1 - self.of_team_0 if team else self.of_team_0
        return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))


Judged = tuple[Decision, Judgement]


def when(state: State) -> str:
    return f"trick {len(state.tricks) + 1}" if state.trick else "before play"


def total(judged: Sequence[Judged]) -> float:
    return round(sum(judgement.cost for _, judgement in judged), 3)


def account(voice: Voice, seat: int, judged: Sequence[Judged]) -> str:
    """How many of a player's choices were good, and what the rest would cost over time."""
    who, costly = voice.subject(seat), [each for each in judged if each[1].costly]
    if not judged:
        return f"{who}: no choices to judge."
    if not costly:
        return f"{who}: {count(len(judged), 'choice')}, and no costly mistake."
    tally = f"{who}: {count(len(judged), 'choice')}, and {count(len(costly), 'costly mistake')}."
    a_deal = total(costly) / len({decision.deal for decision, _ in judged})
    if (deals := round(1 / a_deal)) > 1:
        return f"{tally} At that rate, mistakes give away a point every {deals} deals."
    return f"{tally} At that rate, mistakes give away about {count(round(a_deal), 'point')} a deal."


def deal_judged(voice: Voice, name: MoveName, deal: int, judged: Sequence[Judged]) -> str:
    """One line for a deal of a match."""
    if not (mistakes := sum(judgement.costly for _, judgement in judged)):
        return f"Deal {deal}: no costly mistake."
    decision, _ = costliest(judged)[0]
    worst = f"{voice.who(decision.seat)} chose {name(decision.move)} ({when(decision.view.state)})"
    return f"Deal {deal}: {count(mistakes, 'costly mistake')}. The worst: {worst}."


def costliest(judged: Sequence[Judged]) -> list[Judged]:
    return sorted((each for each in judged if each[1].costly), key=lambda each: -each[1].cost)[:WORST]


def regret(voice: Voice, name: MoveName, judged: Judged, with_deal: bool = False) -> str:
    decision, _ = judged
    place = when(decision.view.state)
    place = f"Deal {decision.deal}, {place}" if with_deal else place.capitalize()
    return f"{place}: {voice.who(decision.seat)} chose {name(decision.move)}; {_better(voice, name, judged)}"


def of_a_deal(voice: Voice, name: MoveName, judged: Sequence[Judged]) -> Iterator[str]:
    for seat in sorted({decision.seat for decision, _ in judged}):
        own = [each for each in judged if each[0].seat == seat]
        yield account(voice, seat, own)
        yield from (regret(voice, name, each) for each in costliest(own))
    if not costliest(judged):
        yield NO_REGRETS


def verdict(voice: Voice, name: MoveName, judged: Judged) -> str:
    """The coach's remark, for just after the move has been told."""
    _, judgement = judged
    if judgement.costly:
        return f"Costly: {_better(voice, name, judged)}"
    if judgement.played == judgement.best:
        return f"The coach agrees. {_reason(voice, judged)}"
    return f"About as good as the coach's choice, {name(judgement.best)}."


def _better(voice: Voice, name: MoveName, judged: Judged) -> str:
    _, judgement = judged
    return f"{name(judgement.best)} was better, by {judgement.cost:.2f} points. {_reason(voice, judged)}"


def _reason(voice: Voice, judged: Judged) -> str:
    """A reason calls its player "you", so anyone else is given it as a quotation."""
    decision, judgement = judged
    if decision.seat == voice.you:
        return judgement.why
    return f"Coach to {voice.who(decision.seat)}: “{judgement.why}”"


def worth(points: float) -> str:
    return f"{round(points, 2) + 0:+.2f}"  # adding 0 turns -0.0 into 0.0


def worths(voice: Voice, name: MoveName, judged: Judged) -> str:
    decision, judgement = judged
    each = ", ".join(f"{name(move)} {worth(points)}" for move, points in judgement.worths.items())
    return f"{voice.subject(decision.seat)} chose {name(decision.move)}. Points to expect: {each}."


def no_more_costly(by: int, whose: str | None) -> str:
    anyones = "There is no costly move before this.", "There is no costly move after this."
    own = (
        f"There is no costly move by {whose} before this.",
        f"There is no costly move by {whose} after this.",
    )
    return (own if whose else anyones)[by > 0]


def stood_in(deals: Sequence[int]) -> str:
    which = listed(map(str, deals))
    return f"A bot had this seat in deals {which}." if deals[1:] else f"A bot had this seat in deal {which}."


def chances_told(voice: Voice, team: int, chances: Sequence[Chance]) -> Iterator[str]:
    yield f"{CHANCE_TITLE}, for {voice.team(team)}. {CHANCE_METHOD}"
    for chance in chances:
        place = f"After deal {chance.deal}" if chance.deal else "At the start"
        yield f"{place}, at {chance.score[team]}-{chance.score[1 - team]}: {chance.percent(team)}%."
