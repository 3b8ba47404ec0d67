"""The things that players have words of their own for, in plain words and in theirs."""

from collections.abc import Callable

from p2p.i18n import _, ngettext, pgettext

_COUNTED: dict[str, Callable[[int], str]] = {
    "trick": lambda number: ngettext("trick", "tricks", number),
    # Translators: a trick, in All Fours.
    "lift": lambda number: ngettext("lift", "lifts", number),
    # Translators: a trick, in Urdu and Hindi.
    "sir": lambda number: ngettext("sir", "sirs", number),
    "point": lambda number: ngettext("point", "points", number),
    # Translators: a point, in All Fours.
    "chalk": lambda number: ngettext("chalk", "chalks", number),
}
_SINGLE = {
    "trump": pgettext("the suit that beats all others", "trump"),
    "rung": pgettext("trump, in Urdu and Hindi", "rung"),
    "hokm": pgettext("trump, in Persian", "hokm"),
    "court": pgettext("a clean sweep", "court"),
    "kot": pgettext("a clean sweep, in Urdu, Hindi and Persian", "kot"),
    "caller": pgettext("the player who names trump", "caller"),
    "hakem": pgettext("the player who names trump, in Persian", "hakem"),
    "a match won": _("a match won"),
    "bullseye": pgettext("a match won, in All Fours", "bullseye"),
}


def term(key: str, number: int = 1) -> str:
    """The word with that key, in the form for so many. One that is not listed here is left as it is."""
    return _COUNTED[key](number) if key in _COUNTED else _SINGLE.get(key, key)
