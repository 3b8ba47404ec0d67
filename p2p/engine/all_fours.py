"""All Fours as Trinidad and Tobago play it: the kick, begging, and High, Low, Jack and Game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from p2p.engine.cards import DECK, Card, cards_of, rank, suit, team
from p2p.engine.rules import TARGET, Game, Preset, Switch
from p2p.engine.state import Award, State
from p2p.i18n import _

GAME_COUNT = {"T": 10, "A": 4, "K": 3, "Q": 2, "J": 1}
HANG_JACK = 3  # unless the table says otherwise


@dataclass(frozen=True)
class AllFours(State):
    """The public state of one deal of All Fours."""

    @property
    def game_count(self) -> tuple[int, int]:
        """What each team's tricks count towards Game."""
        counts = [0, 0]
        for trick in self.tricks:
            assert trick.winner is not None
            counts[team(trick.winner)] += sum(GAME_COUNT.get(card[0], 0) for card in trick.cards)
        return counts[0], counts[1]

    @property
    def decided(self) -> bool:
        """Whether the jack is gone and Game is out of reach. High and Low are fixed by the deal."""
        gone = set(self.kicks).union(*(trick.cards for trick in self.tricks))
        worth = sorted((GAME_COUNT.get(card[0], 0) for card in DECK if card not in gone), reverse=True)
        at_most = sum(worth[: 4 * (self.hand_size - len(self.tricks))])
        ours, theirs = self.game_count
        return f"J{self.trump}" in gone and abs(ours - theirs) > at_most

    @property
    def hang_jack(self) -> int:
        """What hanging the jack is worth."""
        return int(self.rules["hang-jack"])

    def kick_points(self, card: Card) -> int:
        """What the dealer's team scores for kicking this card."""
        return {"A": 1, str(self.rules["kick-card"]): 2, "J": 3}.get(card[0], 0)

    def requires(self, card: Card) -> frozenset[Card]:
        if suit(card) != self.trump:
            return super().requires(card)
        if self.trick and self.trick.cards and not self.rules["undertrump"]:
            best = self.trick.best(self.trump)[1]
            trumped = suit(best) == self.trump != suit(self.trick.cards[0])
            if trumped and rank(card) < rank(best):
                return frozenset(DECK) - cards_of(suit(card))
        return frozenset()

    def on_start(self) -> Self:
        return self.deal_out(*[1] * 6)

    def on_dealt(self) -> Self:
        return self.turn_up()

    def on_turned(self, card: Card) -> Self:
        points = self.kick_points(card)
        state = self.award(Award("kick", team(self.dealer), points, card)) if points else self
        left = len(DECK) - self.top
        if state.winner is not None:
            return state.finish(self.eldest)
        if len(self.kicks) == 1:
            return state.ask(self.eldest, "stand", "beg")
        if suit(card) != suit(self.kicks[0]):
            return state._play()
        if left > 1:
            return state._run_the_pack()
        return state.turn_up() if left and self.rules["last-card"] else state.thrown_in()

    def on_decision(self, move: str) -> Self:
        if move == "beg":
            return self.ask(self.dealer, "take-one", "run")
        if move == "run":
            return self._run_the_pack()
        state = self.award(Award("take-one", team(self.eldest), 1)) if move == "take-one" else self
        return state._play() if state.winner is None else state.finish(self.eldest)

    def on_trick(self, winner: int) -> Self:
        state = self.collect(winner)
        if len(self.tricks) < self.hand_size:
            return state.lead(winner)
        return state.award(*state._high_low_jack_game()).finish(self.eldest)

    def forfeit(self, absent_team: int) -> Self:
        worth = {"high": 1, "low": 1, "hang-jack": self.hang_jack, "game": int(self.rules["game-points"])}
        awards = (Award(name, 1 - absent_team, points) for name, points in worth.items())
        return self.award(*awards).finish(self.eldest)

    def _run_the_pack(self) -> Self:
        return self.deal_out(1, 1, 1)

    def _play(self) -> Self:
        """Make the last kick trump, and have the eldest lead."""
        return self.with_trump(suit(self.kicks[-1])).lead(self.eldest)

    def _high_low_jack_game(self) -> Iterator[Award]:
        holder = {card: seat for seat, card in self.plays if suit(card) == self.trump}
        if holder:
            high, low = max(holder, key=rank), min(holder, key=rank)
            yield Award("high", team(holder[high]), 1, high)
            yield Award("low", team(holder[low]), 1, low)
        jack = f"J{self.trump}"
        for trick in self.tricks:
            if jack in trick.cards and trick.winner is not None:
                taker = team(trick.winner)
                if taker == team(holder[jack]):
                    yield Award("jack", taker, 1, jack)
                else:
                    yield Award("hang-jack", taker, self.hang_jack, jack)
        counts = self.game_count
        if counts[0] != counts[1]:
            yield Award("game", counts.index(max(counts)), int(self.rules["game-points"]))


_TRINIDAD = {
    "target": 14,
    "kick-card": 6,
    "game-points": 1,
    "undertrump": True,
    "last-card": False,
    "hang-jack": HANG_JACK,
}

ALL_FOURS = Game(
    name="all-fours",
    title=_("All Fours"),
    state=AllFours,
    aliases=("all 4s", "all 4", "all four", "trinidad all fours"),
    switches=(
        TARGET,
        Switch("kick-card", (6, 2), _("the rank that scores 2 when it is kicked")),
        Switch("game-points", (1, 2), _("what Game is worth")),
        Switch("undertrump", (True, False), _("a lower trump may follow a higher one")),
        Switch("last-card", (True, False), _("kick the last card before throwing in")),
        Switch("hang-jack", range(1, 10), _("what hanging the jack is worth"), since=2),
    ),
    presets=(
        Preset("trinidad", _("All Fours"), _("as in Trinidad, first to 14"), _TRINIDAD),
        Preset(
            "tobago",
            _("Tobago All Fours"),
            _("a kicked two scores, not a six"),
            {**_TRINIDAD, "kick-card": 2},
        ),
        Preset(
            "tournament",
            _("Tournament All Fours"),
            _("Game is worth 2, and no undertrumping"),
            {**_TRINIDAD, "game-points": 2, "undertrump": False},
        ),
    ),
)
