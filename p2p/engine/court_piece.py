"""Court Piece: call trump on five cards, then win seven tricks."""

from dataclasses import dataclass, replace
from typing import Self

from p2p.engine.cards import DECK, SUITS, Card, cards_of, partner, suit, team
from p2p.engine.next import Play
from p2p.engine.rules import TARGET, Game, Preset, Switch, Value
from p2p.engine.state import Award, IllegalMove, State
from p2p.i18n import _

MAJORITY = 7
FULL_RUN = 7  # hands in a row that make a court, where only courts score
ABOVE_A_TEN = frozenset(card for card in DECK if card[0] in "JQKA")
# Made once, since `View.legal` meets it for every card that cannot follow suit.
_SAY_SHOW = _("The trump is still hidden, so a player who cannot follow suit must say show.")


@dataclass(frozen=True)
class Region(Preset):
    """What differs between the regions, beyond the switches."""

    packets: bool = True  # 5, then 4 and 4, instead of one at a time
    plays_on: bool = False  # all 13 tricks are played, even once a team has seven
    piles_up: bool = False  # tricks wait in the middle until one player wins two in a row
    courts: bool = True
    callers_score: tuple[int, int] = (1, 3)  # for a win, and for a court
    dealers_score: tuple[int, int] = (2, 4)
    losers_deal: bool = True  # the deal stays with the dealer's team until it wins
    court_moves_deal: bool = True  # ...but goes to the dealer's partner after a court


@dataclass(frozen=True)
class CourtPiece(State):
    """The public state of one deal of Court Piece."""

    first_of_pair: tuple[int, Card] | None = None  # who can collect the pile next trick, and how they won
    court_by_run: bool = False  # the hand was a court only because it was its winners' seventh in a row

    @property
    def caller(self) -> int:
        return self.eldest

    @property
    def region(self) -> Region:
        assert isinstance(self.rules.preset, Region)
        return self.rules.preset

    @property
    def full_run(self) -> int | None:
        return FULL_RUN if self.rules.get("scoring") == "courts" else None

    @property
    def calls(self) -> tuple[str, ...]:
        return ("show",) if self.face_down and self._to_follow else super().calls

    @property
    def decided(self) -> bool:
        court_is_open = self.region.courts and 0 in self.tricks_won
        return max(self.tricks_won) >= MAJORITY and not court_is_open

    @property
    def must_trump(self) -> bool:
        """Whether the seat to move has just had the trump shown, and must play one if it can."""
        return bool(self._to_follow) and self.moves[-1] == "show"

    @property
    def _to_follow(self) -> frozenset[Card]:
        """The suit that the seat to move must follow if it can."""
        if isinstance(self.next, Play) and self.trick and self.trick.cards:
            return cards_of(suit(self.trick.cards[0]))
        return frozenset()

    def points_for(self, side: int) -> tuple[int, int]:
        """What that team would score for winning this hand, and for a court."""
        callers = side == team(self.caller)
        if self.full_run:
            return 0, 1 if callers else int(self.rules["dealer-court"])
        return self.region.callers_score if callers else self.region.dealers_score

    def requires(self, card: Card) -> frozenset[Card]:
        if self.trump and suit(card) != self.trump and self.must_trump:
            return super().requires(card) | cards_of(self.trump)
        return super().requires(card)

    def call_requires(self, call: str) -> frozenset[Card]:
        return ABOVE_A_TEN if call == "redeal" else self._to_follow

    def why_not(self, move: str) -> str | None:
        if move == "redeal":
            return _("You hold a card above a ten, so you may not ask for a redeal.")
        if self.must_trump:
            return _("You asked to see the trump, and you hold one, so you must play one.")
        return None

    def lays_card(self, call: str) -> bool:
        return call == "hide"

    def check(self, move: str) -> None:
        super().check(move)
        if self.face_down and move in DECK and self.requires(move):
            raise IllegalMove(_SAY_SHOW)

    def on_start(self) -> Self:
        return self.deal_out(5) if self.region.packets else self.deal_out(*[1] * 5)

    def on_dealt(self) -> Self:
        if self.moves:
            return self.lead(self.caller if self.rules["leader"] == "caller" else self.dealer)
        calls = ["hide"] if self.rules.get("hidden-trump") else [f"trump {suit}" for suit in SUITS]
        if self.rules.get("redeal"):
            calls.append("redeal")
        return self.ask(self.caller, *calls)

    def on_decision(self, move: str) -> Self:
        if move == "redeal":
            return self.thrown_in()
        if move == "show":
            return self.uncover()
        state = self if move == "hide" else self.with_trump(move[-1])
        return state.deal_out(4, 4) if self.region.packets else state.deal_out(*[1] * 8)

    def on_uncovered(self, card: Card) -> Self:
        state = self.with_trump(suit(card))
        return state.play_on() if self.trick else state.lead(self.tricks[-1].best(None)[0])

    def on_trick(self, winner: int) -> Self:
        last = len(self.tricks) == 13
        state = self._pile_up() if self.region.piles_up and not last else self.collect(winner)
        most = max(state.tricks_won)
        if last or (most >= MAJORITY and not self.region.plays_on):
            return state._won_by(state.tricks_won.index(most), court=0 in state.tricks_won)
        if self.face_down and len(self.tricks) == 12:  # the caller has nothing else left to play
            return state.ask(self.caller, "show")
        return state.lead(winner)

    def forfeit(self, absent_team: int) -> Self:
        most, no_trick = max(self.tricks_won), self.tricks_won[absent_team] == 0
        if most >= MAJORITY:
            return self._won_by(self.tricks_won.index(most), court=no_trick and self.rules.edition > 1)
        return self._won_by(1 - absent_team, court=no_trick)

    def _pile_up(self) -> Self:
        """Collect the pile if the last trick completes a pair that may, or else start a pair with it."""
        winner, card = self.tricks[-1].best(self.trump)
        if self.first_of_pair and self.first_of_pair[0] == winner:
            too_soon = self.face_down or len(self.tricks) < int(self.rules["first-collect"])
            both_aces = card[0] == self.first_of_pair[1][0] == "A"
            if not too_soon and not (both_aces and self.rules["ace-rule"]):
                return replace(self, first_of_pair=None).collect(winner)
        return replace(self, first_of_pair=(winner, card))

    def _won_by(self, side: int, court: bool) -> Self:
        """Score the hand for that team, and pass on the deal."""
        state, region = self, self.region
        court = court and region.courts
        callers_won = side == team(self.caller)
        if self.full_run:
            by_run = not court and self.run[side] + 1 >= self.full_run
            court = court or by_run
            run = 0 if court else self.run[side] + 1
            state = replace(self, run=(0, run) if side else (run, 0), court_by_run=by_run)
        if not (callers_won and region.losers_deal):
            next_dealer = self.eldest
        else:
            next_dealer = partner(self.dealer) if court and region.court_moves_deal else self.dealer
        points = self.points_for(side)[court]
        return state.award(Award("court" if court else "hand", side, points)).finish(next_dealer)


_ANYWHERE: dict[str, Value] = {"hidden-trump": False, "redeal": False}
_CLASSIC: dict[str, Value] = {
    "target": 10,
    "leader": "caller",
    **_ANYWHERE,
    "scoring": "points",
    "dealer-court": 1,
}
_DOUBLE_SIR: dict[str, Value] = {**_CLASSIC, "ace-rule": False, "first-collect": 2}

COURT_PIECE = Game(
    name="court-piece",
    title=_("Court Piece"),
    state=CourtPiece,
    aliases=("coat piece", "court pees", "coat pees", "kot pees"),
    sayings={f"{n} {sir}": f"double-sir with first-collect={n}" for n in (3, 5) for sir in ("sir", "sar")},
    switches=(
        TARGET,
        Switch("leader", ("dealer", "caller"), _("who leads the first trick")),
        Switch("ace-rule", (True, False), _("two aces in a row do not collect the pile")),
        Switch("first-collect", range(2, 13), _("the first trick that can collect the pile"), since=2),
        Switch("hidden-trump", (True, False), _("the trump is a face-down card"), since=2),
        Switch("redeal", (True, False), _("no card above a ten allows a redeal"), since=2),
        Switch("scoring", ("points", "courts"), _("every hand scores, or only courts do"), since=2),
        Switch(
            "dealer-court",
            range(1, 10),
            _("the dealers' court, with scoring=courts"),
            since=3,
            needs={"scoring": "courts"},
        ),
    ),
    presets=(
        Region(
            "sundial",
            _("Court Piece"),
            _("the basic game, with no courts"),
            {"target": 3, "leader": "dealer", **_ANYWHERE},
            clockwise=True,
            packets=False,
            plays_on=True,
            courts=False,
            callers_score=(1, 1),
            dealers_score=(1, 1),
            losers_deal=False,
        ),
        Region(
            "classic",
            _("Rung"),
            _("as in Pakistan and India, with courts"),
            _CLASSIC,
            aliases=("rung", "rang", "single sir", "single sar", "رنگ"),
        ),
        Region(
            "hokm",
            _("Hokm"),
            _("as in Iran, first to 7"),
            {**_CLASSIC, "target": 7},
            aliases=("حکم",),
            callers_score=(1, 2),
            dealers_score=(1, 3),
            court_moves_deal=False,
        ),
        Region(
            "double-sir",
            _("Double Sir"),
            _("tricks pile up until one wins two in a row"),
            _DOUBLE_SIR,
            aliases=("double sar",),
            plays_on=True,
            piles_up=True,
        ),
        Region(
            "hidden-rung",
            _("Hidden Rung"),
            _("Double Sir, with the trump a face-down card"),
            {**_DOUBLE_SIR, "hidden-trump": True},
            aliases=("band rung", "band rang"),
            since=2,
            plays_on=True,
            piles_up=True,
        ),
        Region(
            "kot",
            _("Kot"),
            _("Rung, but only courts score, first to 2"),
            {**_CLASSIC, "target": 2, "scoring": "courts"},
            since=2,
        ),
    ),
)
