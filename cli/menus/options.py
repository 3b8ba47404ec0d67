"""The settings that a menu can change."""

from cli.menus.menu import Menu, MenuPicture, named
from cli.settings import PACES
from cli.words import menus as words
from cli.words.switches import SWITCHES


class Options(Menu[None]):
    """The menu of settings."""

    def picture(self) -> MenuPicture:
        captions = {each.setting: words.Caption(each.label, each.about) for each in SWITCHES} | words.LOOKS
        switches = [self.setting_row(caption, setting) for setting, caption in captions.items()]
        pace = self.setting_row(words.PACE, "pace", named(PACES))
        return MenuPicture(words.OPTIONS.label, (), [pace, *switches, "", self.done_row()])
