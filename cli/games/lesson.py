"""A prepared deal, and what a teacher says at each turn. The learner is the eldest, in seat 0.

A plan stops once it has met the rules that trip people, and the learner plays the rest with the coach.
"""

from dataclasses import dataclass

from p2p.engine import DECK, Card

TEACHERS = ("Bo", "Cy", "Di")  # Cy is the learner's partner, and Di deals


@dataclass(frozen=True)
class LessonMove:
    move: str
    words: str = ""


@dataclass(frozen=True)
class LessonPlan:
    """`story` is everyone's moves: a `LessonMove` is the learner's, and a string holds those in between."""

    top_cards: tuple[Card, ...]
    story: tuple[LessonMove | str, ...]
    moral: str

    @property
    def moves(self) -> list[LessonMove]:
        parts = ([p] if isinstance(p, LessonMove) else map(LessonMove, p.split()) for p in self.story)
        return [move for part in parts for move in part]

    @property
    def deck(self) -> tuple[Card, ...]:
        return (*self.top_cards, *(card for card in DECK if card not in self.top_cards))


def dealt_singly(*hands: str) -> tuple[Card, ...]:
    """The cards that give these four hands when they are dealt one at a time."""
    return tuple(card for cards in zip(*map(str.split, hands), strict=True) for card in cards)
