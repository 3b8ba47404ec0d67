"""Rules of thumb, as lists in text files. In each lane the first rule that applies chooses the card.

    [third last]
    lowest winner: trump, not partner-master

means: in third or last place, play the lowest card that beats the table, from a suit that is trump, unless
the partner has the trick in hand. `ORDERS` and `KINDS` name the card, and facts.py has the conditions.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from p2p.bots.deals import LaneCards
from p2p.bots.facts import SUIT_FACTS, TURN_FACTS
from p2p.bots.lanes import ACE, JACK, KING, QUEEN, RANKS, SUITS, TEN, Cards, Lanes, anywhere, either
from p2p.bots.playout import Playout
from p2p.bots.turn import LaneTurn

PLACES = ("lead", "second", "third", "last")

_SMALL = tuple(range(TEN))
ORDERS: dict[str, Sequence[int]] = {
    "lowest": RANKS,
    "highest": RANKS[::-1],
    "small": _SMALL,
    "middling": _SMALL[::-1],
    "cheapest": (*_SMALL, JACK, QUEEN, KING, ACE, TEN),  # by what a card counts towards Game
    "cheap": (*_SMALL, JACK, QUEEN, KING, ACE),
    "richest": (TEN, ACE, KING, QUEEN, JACK),
    "spare": (*_SMALL, QUEEN, KING, ACE, TEN),
    "picture": (ACE, KING, QUEEN, JACK),
    "honour": (QUEEN, KING, ACE),
    "ten": (TEN,),
    "jack": (JACK,),
}
KINDS: dict[str, Callable[[LaneTurn], Cards]] = {
    "card": lambda turn: turn.legal,
    "winner": lambda turn: turn.winners,
    "master": lambda turn: turn.sure,
}

Pick = tuple[str, str]  # an order and a kind
Picks = dict[Pick, list[Lanes]]  # by suit, the lanes in which each pick is made
Condition = tuple[str, bool]  # a fact, and whether it must hold or must not


@dataclass(frozen=True)
class Rule:
    """One line of a playbook: which card to pick, and on what conditions."""

    pick: Pick
    conditions: tuple[Condition, ...] = ()

    @classmethod
    def parse(cls, line: str) -> Rule:
        card, _, wanted = line.partition(":")
        order, kind = card.split()
        words = [condition.split() for condition in wanted.split(",") if condition]
        return cls((order, kind), tuple((said[-1], said[0] != "not") for said in words))

    @cached_property
    def of_turn(self) -> list[Condition]:
        """Its conditions on the position as a whole."""
        return [condition for condition in self.conditions if condition[0] not in SUIT_FACTS]

    @cached_property
    def of_suits(self) -> list[Condition]:
        """Its conditions on the suit that it would play."""
        return [condition for condition in self.conditions if condition[0] in SUIT_FACTS]

    def __str__(self) -> str:
        wanted = ", ".join(fact if holds else f"not {fact}" for fact, holds in self.conditions)
        return " ".join(self.pick) + (f": {wanted}" if wanted else "")


class TurnFacts:
    """A turn in a playbook's words. Each is worked out once, however many rules and playbooks ask."""

    def __init__(self, playout: Playout) -> None:
        self.turn = LaneTurn(playout)
        self._offers: dict[Pick, list[Lanes]] = {}
        self._of_suits: dict[Condition, list[Lanes]] = {}
        self._of_turn: dict[Condition, Lanes] = {}

    def offers(self, pick: Pick) -> list[Lanes]:
        """By suit, the lanes in which there is such a card."""
        if pick not in self._offers:
            ranks, cards = ORDERS[pick[0]], KINDS[pick[1]](self.turn)
            self._offers[pick] = [anywhere(map(run.__getitem__, ranks)) for run in cards]
        return self._offers[pick]

    def of_suits(self, condition: Condition) -> list[Lanes]:
        """By suit, the lanes in which a condition on a suit is met."""
        if condition not in self._of_suits:
            fact, holds = condition
            found = SUIT_FACTS[fact](self.turn) if holds else map(self.turn.no, self.of_suits((fact, True)))
            self._of_suits[condition] = list(found)
        return self._of_suits[condition]

    def of_turn(self, condition: Condition) -> Lanes:
        """The lanes in which a condition on the whole position is met."""
        if condition not in self._of_turn:
            fact, holds = condition
            if not holds:
                found = self.turn.no(self.of_turn((fact, True)))
            else:
                found = TURN_FACTS[fact](self.turn) if fact in TURN_FACTS else self._of_game[fact]
            self._of_turn[condition] = found
        return self._of_turn[condition]

    def applies(self, rule: Rule, where: Lanes) -> list[Lanes] | None:
        """By suit, the lanes of `where` in which the rule has a card to play; None if there are none."""
        for condition in rule.of_turn:
            if not (where := where & self.of_turn(condition)):
                return None
        a, b, c, d = self.offers(rule.pick)
        for condition in rule.of_suits:
            w, x, y, z = self.of_suits(condition)
            a, b, c, d = a & w, b & x, c & y, d & z
        a, b, c, d = a & where, b & where, c & where, d & where
        return [a, b, c, d] if a or b or c or d else None

    def card(self, picks: Picks) -> LaneCards:
        """The card that the picks name in each lane. Between suits, a pick's order of ranks decides."""
        card = LaneCards([0] * 4, [0] * 13)
        for (order, kind), suits in picks.items():
            cards, left = KINDS[kind](self.turn), anywhere(suits)
            open_to = [(suit, cards[suit], suits[suit]) for suit in SUITS if suits[suit]]
            for rank in ORDERS[order]:
                before = left
                for suit, run, where in open_to:
                    if run[rank] and (chosen := run[rank] & where & left):
                        left ^= chosen
                        card.suits[suit] |= chosen
                card.ranks[rank] |= before ^ left
                if not left:
                    break
        return card

    @cached_property
    def _of_game(self) -> dict[str, Lanes]:
        """The facts that only this game has."""
        return self.turn.playout.facts()


@dataclass(frozen=True)
class Playbook:
    """A way of playing: a list of rules for each place in a trick."""

    rules: tuple[tuple[Rule, ...], ...]  # by place

    @classmethod
    def parse(cls, text: str) -> Playbook:
        rules: list[list[Rule]] = [[] for _ in PLACES]
        places: list[int] = []
        for line in filter(None, (line.partition("#")[0].strip() for line in text.splitlines())):
            if line.startswith("["):
                places = [PLACES.index(name) for name in line.strip("[]").split()]
                continue
            for place in places:
                rules[place].append(Rule.parse(line))
        return cls(tuple(map(tuple, rules)))

    def __str__(self) -> str:
        sections = zip(PLACES, self.rules, strict=True)
        return "\n".join(f"[{place}]\n" + "".join(f"{rule}\n" for rule in rules) for place, rules in sections)

    def card(self, reading: TurnFacts, strangers: Strangers | None = None) -> LaneCards:
        """The card that the mover plays in each lane: by this book, or by the strangers' in their lanes."""
        playout = reading.turn.playout
        if len(playout.tricks) == playout.state.hand_size - 1:
            return _only_card(reading.turn)
        if not strangers:
            return reading.card(self.picks(reading, playout.everywhere, {}))
        theirs = anywhere(playout.to_play(seat) & lanes for seat, lanes in strangers.seats.items())
        picks = self.picks(reading, playout.everywhere ^ theirs, {})
        return reading.card(strangers.book.picks(reading, theirs, picks))

    def picks(self, reading: TurnFacts, where: Lanes, picks: Picks) -> Picks:
        """`picks`, with this playbook's added in the lanes of `where`."""
        for rule in self.rules[reading.turn.place]:
            if where and (suits := reading.applies(rule, where)):
                picks[rule.pick] = either(picks[rule.pick], suits) if rule.pick in picks else suits
                where ^= anywhere(suits)
        assert not where, "a playbook must end with a rule that always applies"
        return picks

    def finish(self, playout: Playout, strangers: Strangers | None = None) -> Playout:
        """Play every lane to its last trick."""
        while not playout.over:
            playout.show_where_due()
            playout.play(self.card(TurnFacts(playout), strangers))
        return playout


@dataclass(frozen=True)
class Strangers:
    """Seats that play by another book in some lanes."""

    book: Playbook
    seats: dict[int, Lanes]


@cache
def playbook(name: str) -> Playbook:
    """The playbook of this name in playbooks/."""
    return Playbook.parse((files("p2p.bots") / "playbooks" / f"{name}.txt").read_text(encoding="utf-8"))


def _only_card(turn: LaneTurn) -> LaneCards:
    """The mover's last card, in each lane."""
    return LaneCards(turn.holds, [anywhere(lanes) for lanes in zip(*turn.hand, strict=True)])
