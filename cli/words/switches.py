"""The settings that change how a turn goes, as a menu, `--plain` and a phone name them."""

from typing import NamedTuple


class Switch(NamedTuple):
    """The wording of one setting that is on or off."""

    setting: str
    word: str
    label: str
    about: str
    now_on: str
    now_off: str
    for_guests: bool = True


SWITCHES = (
    Switch(
        "coach",
        "coach",
        "Coach",
        "advice at every turn, against bots",
        "The coach is on.",
        "The coach is off.",
        for_guests=False,
    ),
    Switch(
        "play_forced",
        "forced",
        "Forced card",
        "your only legal card plays itself",
        "A forced card will play itself.",
        "You will play a forced card yourself.",
    ),
    Switch(
        "finish_decided",
        "finish",
        "Decided hand",
        "a bot finishes it for you",
        "A bot will finish a hand that is already decided.",
        "You will play every hand to its end.",
    ),
)
