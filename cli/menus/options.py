"""The settings that a menu can change."""

from cli.menus.menu import Menu, Row, named
from cli.settings import PACES
from cli.words import menus as words
from cli.words.switches import SWITCHES


class Options(Menu[None]):
    heading = (words.OPTIONS.label,)

    def rows(self) -> list[Row]:
        captions = {each.setting: words.Caption(each.label, each.about) for each in SWITCHES} | words.LOOKS
        switches = [self.setting_row(caption, setting) for setting, caption in captions.items()]
        return [self.setting_row(words.PACE, "pace", named(PACES)), *switches, "", self.done_row()]
