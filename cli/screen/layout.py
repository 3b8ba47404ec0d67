"""Where each part of the table goes in a window of a given size."""

from dataclasses import dataclass, replace

from cli.screen.canvas import Area
from cli.screen.cards import LARGE, MEDIUM, SMALL, CardSize

# The smallest window for each size of card, and the width of the panel beside the felt.
_FITS = ((124, 40, LARGE, 40), (98, 29, MEDIUM, 31), (0, 0, SMALL, 27))


@dataclass(frozen=True)
class TableLayout:
    """The area of each part of the table, and the size of its cards."""

    card: CardSize
    felt: Area
    panel: Area
    notes: Area  # the news, the coach and table talk
    prompt: Area
    hand: Area  # a spare row to raise a card into, the cards, and a row of marks

    @classmethod
    def within(cls, area: Area) -> "TableLayout":
        """The layout for an area, less a top row for the heading and a bottom row for the key bar."""
        card, panel = next((c, p) for w, h, c, p in _FITS if area.width >= w and area.height >= h)
        hand = Area(area.x, area.bottom - card.height - 3, area.width, card.height + 2)
        prompt = Area(area.x + 1, hand.y - 1, area.width - 2, 1)
        notes = Area(prompt.x, prompt.y - 4, prompt.width, 4)
        felt = Area(area.x, area.y + 1, area.width - panel, notes.y - area.y - 1)
        return cls(card, felt, Area(felt.right + 2, felt.y, panel - 3, felt.height), notes, prompt, hand)

    @property
    def score(self) -> Area:
        """What a deal's score lies over: the felt, and the panel too where the felt is too narrow."""
        return self.felt if self.felt.width >= 80 else replace(self.felt, width=self.hand.width)

    @property
    def banner(self) -> Area:
        """What a fanfare lies over: the felt, from side to side of the window."""
        return replace(self.felt, width=self.hand.width)

    def for_score(self) -> "TableLayout":
        """The layout between deals, when the hand's room is free: the words move down and the felt grows."""
        prompt = replace(self.prompt, y=self.hand.bottom - 1)
        return self._with_notes(replace(self.notes, y=prompt.y - self.notes.height), prompt)

    def for_replay(self) -> "TableLayout":
        """The layout of a replay, whose felt is taller, since it has three more hands to show.

        No card is raised, so the notes take the spare row.
        """
        return self._with_notes(replace(self.notes, y=self.prompt.y - 1, height=3), self.prompt)

    def _with_notes(self, notes: Area, prompt: Area) -> "TableLayout":
        """The layout with the words moved here, and the felt and the panel reaching down to them."""
        felt, panel = (replace(part, height=notes.y - part.y) for part in (self.felt, self.panel))
        return replace(self, felt=felt, panel=panel, notes=notes, prompt=prompt)
