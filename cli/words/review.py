"""What is said in looking back over a deal or a match."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from cli.words.voice import Voice
from p2p.bots import Judgement
from p2p.engine import State, View
from p2p.i18n import _, joined, listed, ngettext, pgettext, verbatim, with_commas

WORST = 3  # costly moves that are told for each player
CLEARLY, MUCH = 0.15, 0.4  # the costs, in points, from which another move is called that much better

METHOD = _("Each choice is judged on what its player could know.")
NO_REGRETS = _("Nothing to change: no move cost much, given what could be known at the time.")
SEE_THE_REPLAY = _("fourhand replay shows each of these on the table, and lets you try it again.")
CHANCE_TITLE = _("Chance of winning the match")
CHANCE_METHOD = _("It goes by the score alone, as if the teams played equally well.")
CHANCE, ODDS = pgettext("of winning the match", "Chance"), _("{ours}% to {theirs}%")
CLOSED_DEAL = _("Deal {deal} cannot be opened, since a device left with its seed.")
SCORE = _("The score: {standing}.")
NOT_JUDGED = _("Deal {deal} is not judged, since its cards are not known.")
POINTS_TO_EXPECT, CHOSEN = _("Points to expect"), pgettext("beside the move that was made", "chosen")
LOOKING = _("Looking for a costly move…")
NO_CHOICE = _("No choice was made here.")
CANNOT_TRY = _("This deal's cards are not known, so it cannot be tried again.")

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
        """Its place among the moves of its deal."""
        return len(self.view.state.moves)


@dataclass(frozen=True)
class Chance:
    """The chance of winning the match, at one score."""

    deal: int  # the one just played; 0 at the start
    score: tuple[int, int]
    of_team_0: float

    def percent(self, team: int) -> int:
        """A team's chance, in which 0 and 100 are kept for a match that is over."""
        chance = 1 - self.of_team_0 if team else self.of_team_0
        return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))


Judged = tuple[Decision, Judgement]


def when(state: State) -> str:
    """A moment of a deal, for the middle of a sentence."""
    return _("trick {trick}").format(trick=len(state.tricks) + 1) if state.trick else _("before play")


def total(judged: Sequence[Judged]) -> float:
    """The points that these moves cost."""
    return round(sum(judgement.cost for _decision, judgement in judged), 3)


def account(voice: Voice, seat: int, judged: Sequence[Judged]) -> str:
    """How many of a player's choices were good, and what the rest would cost over time."""
    who, costly = voice.subject(seat), [each for each in judged if each[1].costly]
    if not judged:
        return _("{who}: no choices to judge.").format(who=who)
    choices = ngettext("{number} choice", "{number} choices", len(judged)).format(number=len(judged))
    if not costly:
        return _("{who}: {choices}, and no costly mistake.").format(who=who, choices=choices)
    tally = ngettext(
        "{who}: {choices}, and {number} costly mistake.",
        "{who}: {choices}, and {number} costly mistakes.",
        len(costly),
    )
    a_deal = total(costly) / len({decision.deal for decision, _judgement in judged})
    return joined(tally.format(who=who, choices=choices, number=len(costly)), _rate(a_deal))


def _rate(points_a_deal: float) -> str:
    if (deals := round(1 / points_a_deal)) > 1:
        return ngettext(
            "At that rate, mistakes give away a point every {number} deal.",
            "At that rate, mistakes give away a point every {number} deals.",
            deals,
        ).format(number=deals)
    points = round(points_a_deal)
    return ngettext(
        "At that rate, mistakes give away about {number} point a deal.",
        "At that rate, mistakes give away about {number} points a deal.",
        points,
    ).format(number=points)


def deal_judged(voice: Voice, name: MoveName, deal: int, judged: Sequence[Judged]) -> str:
    """One line for a deal of a match."""
    if not (mistakes := sum(judgement.costly for _decision, judgement in judged)):
        return _("Deal {deal}: no costly mistake.").format(deal=deal)
    tally = ngettext(
        "Deal {deal}: {number} costly mistake.", "Deal {deal}: {number} costly mistakes.", mistakes
    )
    decision, _judgement = costliest(judged)[0]
    # Translators: {when} is "trick 3" or "before play".
    worst = _("The worst: {who} chose {move} ({when}).")
    return joined(
        tally.format(deal=deal, number=mistakes),
        worst.format(who=voice.who(decision.seat), move=name(decision.move), when=when(decision.view.state)),
    )


def costliest(judged: Sequence[Judged]) -> list[Judged]:
    """The few costly moves that are worth telling, the worst first."""
    return sorted((each for each in judged if each[1].costly), key=lambda each: -each[1].cost)[:WORST]


def regret(voice: Voice, name: MoveName, judged: Judged, with_deal: bool = False) -> str:
    """A costly move, the one that was better, and why."""
    decision, judgement = judged
    if decision.seat == voice.you:
        # Translators: {place} is "Trick 3" or "Deal 2, before play". {better} is "beg was much better".
        text = _("{place}: you chose {move}; {better}.")
    else:
        # Translators: {place} is "Trick 3" or "Deal 2, before play". {better} is "beg was much better".
        text = _("{place}: {who} chose {move}; {better}.")
    told = text.format(
        place=_place(decision, with_deal),
        who=voice.who(decision.seat),
        move=name(decision.move),
        better=_better(name, judgement),
    )
    return joined(told, _reason(voice, judged))


def of_a_deal(voice: Voice, name: MoveName, judged: Sequence[Judged]) -> Iterator[str]:
    """The review of one deal: each player's account, and their costliest moves."""
    for seat in sorted({decision.seat for decision, _judgement in judged}):
        own = [each for each in judged if each[0].seat == seat]
        yield account(voice, seat, own)
        yield from (regret(voice, name, each) for each in costliest(own))
    if not costliest(judged):
        yield NO_REGRETS


def verdict(voice: Voice, name: MoveName, judged: Judged) -> str:
    """The coach's remark, for just after the move has been told."""
    _decision, judgement = judged
    if judgement.costly:
        # Translators: {better} is "beg was much better".
        return joined(_("Costly: {better}.").format(better=_better(name, judgement)), _reason(voice, judged))
    if judgement.played == judgement.best:
        return joined(_("The coach agrees."), _reason(voice, judged))
    return _("About as good as the coach's choice, {best}.").format(best=name(judgement.best))


def _better(name: MoveName, judgement: Judgement) -> str:
    """How much better the best move was, in words, since a fraction of a point tells a beginner nothing."""
    if judgement.cost < CLEARLY:
        text = _("{best} was a little better")
    else:
        text = _("{best} was clearly better") if judgement.cost < MUCH else _("{best} was much better")
    return text.format(best=name(judgement.best))


def _place(decision: Decision, with_deal: bool) -> str:
    """When a decision was made, to begin a sentence."""
    state = decision.view.state
    if with_deal:
        # Translators: {when} is "trick 3" or "before play".
        return _("Deal {deal}, {when}").format(deal=decision.deal, when=when(state))
    return _("Trick {trick}").format(trick=len(state.tricks) + 1) if state.trick else _("Before play")


def _reason(voice: Voice, judged: Judged) -> str:
    """Why the best move is best. That calls its player "you", so anyone else is given it as a quotation."""
    decision, judgement = judged
    if decision.seat == voice.you:
        return judgement.why
    return _("Coach to {who}: “{reason}”").format(who=voice.who(decision.seat), reason=judgement.why)


def worth(points: float) -> str:
    """The points to expect of a move, with their sign."""
    return f"{round(points, 2) + 0:+.2f}"  # adding 0 turns -0.0 into 0.0


def worths(voice: Voice, name: MoveName, judged: Judged) -> str:
    """The move that was chosen, and the points to expect of each that could have been."""
    decision, judgement = judged
    chose = voice.sentence(
        decision.seat, "{who} chose {move}.", "{who} chose {move}.", move=name(decision.move)
    )
    each = (
        verbatim("{move} {points}").format(move=name(move), points=worth(points))
        for move, points in judgement.worths.items()
    )
    return joined(chose, _("Points to expect: {moves}.").format(moves=with_commas(each)))


def no_more_costly(by: int, whose: str | None) -> str:
    """The news that a search has found no costly move. It went forwards if `by` is positive."""
    anyones = _("There is no costly move before this."), _("There is no costly move after this.")
    own = (
        _("There is no costly move by {who} before this."),
        _("There is no costly move by {who} after this."),
    )
    return own[by > 0].format(who=whose) if whose else anyones[by > 0]


def stood_in(deals: Sequence[int]) -> str:
    """The deals that a bot played for someone."""
    text = ngettext(
        "A bot had this seat in deal {deals}.", "A bot had this seat in deals {deals}.", len(deals)
    )
    return text.format(deals=listed(map(str, deals)))


def chances_told(voice: Voice, team: int, chances: Sequence[Chance]) -> Iterator[str]:
    """A team's chances through the match, a line for each deal."""
    yield joined(_("Chance of winning the match, for {team}.").format(team=voice.team(team)), CHANCE_METHOD)
    for chance in chances:
        if chance.deal:
            text = _("After deal {deal}, at {ours}-{theirs}: {percent}%.")
        else:
            text = _("At the start, at {ours}-{theirs}: {percent}%.")
        ours, theirs = chance.score[team], chance.score[1 - team]
        yield text.format(deal=chance.deal, ours=ours, theirs=theirs, percent=chance.percent(team))
