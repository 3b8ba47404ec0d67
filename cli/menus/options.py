"""The settings that a menu can change."""

from typing import Any

from cli.menus.menu import Button, Choice, Menu, Row, named, switch
from cli.settings import BOTS, PACES
from cli.words.switches import SWITCHES


def bots_row(menu: Menu[Any]) -> Choice[str]:
    return Choice("Bots", named(BOTS), menu.settings.bots, menu.remember("bots"), "how well they play")


class Options(Menu[None]):
    def title(self) -> str:
        return "Options"

    def rows(self) -> list[Row]:
        now, remember = self.settings, self.remember
        return [
            Choice("Pace", named(list(PACES)), now.pace, remember("pace"), "how long cards stay in view"),
            *(switch(s.label, getattr(now, s.setting), remember(s.setting), s.about) for s in SWITCHES),
            switch("Bell", now.bell, remember("bell"), "rings when it is your turn"),
            switch("Four colours", now.four_colours, remember("four_colours"), "blue ♦ and green ♣"),
            switch("Suit letters", now.suit_letters, remember("suit_letters"), "S H D C in place of symbols"),
            "",
            Button("Done", self.back),
        ]
