"""The answer to "Was it fair?", for a match picked from the front door."""

from cli.menus.menu import Menu, MenuPicture, Text
from cli.settings import Settings
from cli.words import fairness as words
from p2p.table.verify import Report


class FairnessMenu(Menu[None]):
    """The report on one match's fairness.

    The verdict and the reasons are in view, and each later part opens for reading.
    """

    def __init__(self, settings: Settings, report: Report) -> None:
        super().__init__(settings)
        self._paragraphs = words.answer(report, "own")

    def picture(self) -> MenuPicture:
        intro, limits, rest = self._paragraphs[:2], self._paragraphs[2:3], self._paragraphs[3:]
        parts = ((words.LIMITS, limits), (words.LUCK_AND_HANDS, rest))
        rows = [
            Text(caption, [line for lines in part for line in (*lines, "")])
            for caption, part in parts
            if part
        ]
        return MenuPicture(words.TITLE, list(map(" ".join, intro)), [*rows, self.done_row()])

    def back(self) -> None:
        self.finish(None)
