"""A prepared deal, and what a teacher says at each turn. The learner is in seat 0.

A plan stops once it has met the rules that trip people, and the learner plays the rest with the coach.
"""

from dataclasses import dataclass
from functools import cached_property

from p2p.engine import DECK, Card, Rules, choose_rules

TEACHERS = ("Bo", "Cy", "Di")  # Cy is the learner's partner


@dataclass(frozen=True)
class LessonMove:
    """One move of a lesson, and what the teacher says of it."""

    move: str
    words: str = ""


@dataclass(frozen=True)
class LessonPlan:
    """The deal and the story of one lesson.

    An item of `story` is a move of the learner's with what the teacher says, or else the moves in between.
    """

    title: str  # completes "learn …"
    preset: str
    top_cards: tuple[Card, ...]
    story: tuple[LessonMove | str, ...]
    moral: str
    dealer: int = 3

    @property
    def rules(self) -> Rules:
        return choose_rules(self.preset)

    @cached_property
    def moves(self) -> list[LessonMove]:
        """Every move of the story, whoever makes it."""
        moves: list[LessonMove] = []
        for item in self.story:
            moves += map(LessonMove, item.split()) if isinstance(item, str) else [item]
        return moves

    @property
    def deck(self) -> tuple[Card, ...]:
        return (*self.top_cards, *(card for card in DECK if card not in self.top_cards))


def dealt_singly(*hands: str) -> tuple[Card, ...]:
    """The cards that give these four hands, the eldest's first, when they are dealt one at a time."""
    return tuple(card for cards in zip(*map(str.split, hands), strict=True) for card in cards)


def dealt_in_packets(*hands: str) -> tuple[Card, ...]:
    """The same for hands that are dealt in packets, with a comma after each packet."""
    rounds = zip(*(hand.split(",") for hand in hands), strict=True)
    return tuple(card for packets in rounds for packet in packets for card in packet.split())
