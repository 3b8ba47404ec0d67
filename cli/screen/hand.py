"""Your cards, and choosing one of them or a call by arrows, by typing or by mouse."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from cli.screen.canvas import Area, Canvas
from cli.screen.cards import CardSize, draw_card
from cli.session.picture import AdvicePicture, TurnPicture
from cli.words.cards import card_name
from p2p.engine import DECK, Card
from p2p.engine.cards import suit


def _ways_to_type(card: Card) -> set[str]:
    """Every spelling of a card: 10 or t, a suit's letter or symbol, and in either order."""
    ranks, suits = {card[0].lower(), card_name(card)[:-1].lower()}, {card[1].lower(), card_name(card)[-1]}
    return {way for rank in ranks for pip in suits for way in (rank + pip, pip + rank)}


_CARDS = {way: card for card in DECK for way in _ways_to_type(card)}


class Picker:
    """One turn's choice. Nothing starts out chosen but a forced move."""

    def __init__(self, turn: TurnPicture) -> None:
        self.turn = turn
        self.chosen = turn.legal[0] if len(turn.legal) == 1 else None
        self.typed, self._touched = "", False
        self._calls = {way.replace(" ", ""): call.move for call in turn.calls for way in call.ways_to_type}
        cards = {way: turn.by_card.get(card, card) for way, card in _CARDS.items()} if turn.by_card else {}
        self._ways = cards | self._calls

    def step(self, by: int, start: str | None = None) -> None:
        """Move along the legal moves. The first step lands on `start`, if there is one."""
        legal = self.turn.legal
        if self.chosen in legal:
            self.choose(legal[(legal.index(self.chosen) + by) % len(legal)])
        else:
            self.choose(start or legal[0 if by > 0 else -1])

    def choose(self, move: str | None) -> None:
        """Raise a move, or for None put it back, and forget what was being typed."""
        self.chosen, self.typed, self._touched = move, "", True

    def default(self, advice: AdvicePicture | None) -> str | None:
        """The coach's move, which Enter makes until the player has begun a choice of their own."""
        return advice.move if advice and not (self.chosen or self.typed or self._touched) else None

    def meant_by(self, clicked: str) -> str:
        """What a click on a card means: a call that lays it down or is typed as it, or else the card."""
        return self._ways.get(clicked.lower(), clicked)

    def type(self, key: str) -> bool:
        """Take one more character of a move. False if no move is typed with it."""
        for typed in (self.typed + key.lower(), key.lower()):
            if moves := {move for way, move in self._ways.items() if way.startswith(typed)}:
                # A card must be typed whole, since its first half may have been typed before the turn.
                only_call = len(moves) == 1 and moves.isdisjoint(DECK)
                self.chosen, self.typed = moves.pop() if only_call else self._ways.get(typed), typed
                return True
        return False


def draw_hand(
    canvas: Canvas,
    area: Area,
    hand: Sequence[Card],
    size: CardSize,
    picker: Picker | None = None,
    advised: str | None = None,
    click: Callable[[str], None] | None = None,
) -> None:
    """Draw the cards by suit, marking those that may be played and raising the chosen one."""
    lefts = [0]
    for card, following in pairwise(hand):
        lefts.append(lefts[-1] + size.width + (suit(card) != suit(following)))
    start = area.middle - (lefts[-1] + size.width) // 2
    playable = picker.turn.by_card if picker else {}
    for left, card in zip(lefts, hand, strict=False):
        move = playable.get(card, card)
        x, raised = start + left, bool(playable and picker and move == picker.chosen)
        look = "barred" if playable and card not in playable else "lit" if raised else ""
        draw_card(canvas, x, area.y + (not raised), card, size, look, partial(click, card) if click else None)
        if card in playable:
            mark = "▲" if raised else "★" if move == advised else "•"
            style = "class:coach" if move == advised else "class:accent"
            canvas.write(x + size.width // 2, area.bottom - 1, mark, style)


def draw_calls(
    canvas: Canvas, area: Area, picker: Picker, advised: str | None, click: Callable[[str], None]
) -> None:
    """Draw a button for each call: in the middle of the row, or at its end if cards may be chosen too."""
    calls = (call for call in picker.turn.calls if not call.card)
    labels = {c.move: f"[ ★ {c.label} ]" if c.move == advised else f"[ {c.label} ]" for c in calls}
    width = sum(len(label) + 2 for label in labels.values()) - 2
    x = area.right - width if picker.turn.by_card else area.middle - width // 2
    for move, label in labels.items():
        if move == picker.chosen:
            x = canvas.write(x, area.y, f"▸{label[1:-1]}◂", "class:chosen", partial(click, move)) + 2
        else:
            x = canvas.prose(x, area.y, label, "class:strong", partial(click, move)) + 2
