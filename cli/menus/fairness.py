"""The answer to "Was it fair?", for a match picked from the front door."""

from cli.menus.menu import Menu, MenuPicture, Text
from cli.settings import Settings
from cli.words import fairness as words
from p2p.table.verify import Report


class FairnessMenu(Menu[None]):
    """The verdict and the reasons are in view, and each later part opens for reading."""

    def __init__(self, settings: Settings, report: Report) -> None:
        super().__init__(settings)
        self._paragraphs = words.answer(report, "own")

    def picture(self) -> MenuPicture:
        verdict, why, limits, *rest = (*self._paragraphs, [], [])
        rows = [Text(words.LIMITS, limits)] if limits else []
        if hands := [line for paragraph in rest for line in (*paragraph, "")]:
            rows += [Text(words.LUCK_AND_HANDS, hands)] if any(hands) else []
        return MenuPicture(words.TITLE, [" ".join(verdict), " ".join(why)], [*rows, self.done_row()])

    def back(self) -> None:
        self.finish(None)
