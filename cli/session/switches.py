"""The settings that change how a turn goes, for front ends that have no menu of options."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cli.session.feature import Feature
from cli.session.picture import Action, News, Picture
from cli.settings import Settings
from cli.words.switches import SWITCHES, Toggle


class Switches(Feature):
    """The feature that offers settings as actions. A `on_phone`'s are not saved: the file is the laptop's."""

    def __init__(self, settings: Settings, on_phone: bool, on_change: Callable[[], None]) -> None:
        self._settings, self._on_phone, self._on_change = settings, on_phone, on_change
        self._switches = [switch for switch in SWITCHES if switch.for_phones or not on_phone]
        offer = partial(Action, listed=False, for_phones=True, guarded=False)
        self._actions = [
            offer("", f"{switch.word} {setting}", switch.label, partial(self._turn, switch, setting == "on"))
            for switch in self._switches
            for setting in ("on", "off")
        ]

    def add_to(self, picture: Picture) -> Picture:
        switches = tuple((switch, getattr(self._settings, switch.setting)) for switch in self._switches)
        return replace(picture, switches=switches).adding(actions=self._actions)

    def _turn(self, switch: Toggle, on: bool) -> None:
        if self._on_phone:
            setattr(self._settings, switch.setting, on)
        else:
            unsaved = self._settings.keep(switch.setting, on)
            self.tell(News((unsaved or (switch.now_on if on else switch.now_off),)))
        self._on_change()
