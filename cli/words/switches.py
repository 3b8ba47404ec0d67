"""The settings that change how a turn goes, as a menu, `--plain` and a phone name them."""

from typing import NamedTuple

from p2p.i18n import _


class Toggle(NamedTuple):
    """The wording of one setting that is on or off."""

    setting: str
    word: str
    label: str
    about: str
    now_on: str
    now_off: str
    for_phones: bool = True


SWITCHES = (
    Toggle(
        "coach",
        "coach",
        _("Coach"),
        _("advice at every turn, against bots"),
        _("The coach is on."),
        _("The coach is off."),
        for_phones=False,
    ),
    Toggle(
        "play_forced",
        "forced",
        _("Forced card"),
        _("your only legal card plays itself"),
        _("A forced card will play itself."),
        _("You will play a forced card yourself."),
    ),
    Toggle(
        "finish_decided",
        "finish",
        _("Decided hand"),
        _("a bot finishes it for you"),
        _("A bot will finish a hand that is already decided."),
        _("You will play every hand to its end."),
    ),
)
