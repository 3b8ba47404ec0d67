"""Names, tags and titles, for sentences to hold."""

from collections.abc import Iterable, Sequence

from p2p.engine import Award, Rules
from p2p.engine.rules import as_typed
from p2p.i18n import _, pgettext, verbatim, with_commas
from p2p.table.lineup import Seat
from p2p.text import bot_name

A_HANDFUL = 5  # past which things are counted, and not all named

_TAGS = {
    "human": "",
    "phone": pgettext("beside a player's name", "phone"),
    "bot": pgettext("beside a player's name", "bot"),
    "away": pgettext("beside a player's name", "away"),
}


def default_name(kind: str, seat: int | None) -> str:
    """The name of a player who was given none. It goes on the wire, so it is never translated.

    People are numbered from 1, and phones by their seat, once that is known. A bot has a name.
    """
    if kind == "bot":
        return bot_name(seat or 0)
    name = {"human": "Player", "phone": "Phone"}[kind]
    return name if seat is None else f"{name} {seat + 1 if kind == 'human' else seat}"


def tag(name: str, kind: str) -> str:
    """The word to put beside a name: none for a person at a keyboard, or for a name such as "Phone 2"."""
    return "" if name.lower().startswith(f"{kind} ") else _TAGS[kind]


def as_a_bot(name: str) -> str:
    return _("{name} (bot)").format(name=name) if tag(name, "bot") else name


def marked(seats: Iterable[Seat]) -> list[str]:
    """The names of these seats, with each bot's marked as one."""
    return [as_a_bot(seat.name) if seat.kind == "bot" else seat.name for seat in seats]


def award_name(award: Award) -> str:
    return award.name.replace("-", " ").capitalize()


def side_name(names: Sequence[str]) -> str:
    """A pair as "Al & Cy", or the name of someone who competes alone."""
    return _("{one} & {other}").format(one=names[0], other=names[1]) if names[1:] else names[0]


def versus(names: Sequence[str]) -> str:
    """The four names by team: "Al & Cy v Bo & Di"."""
    one, other = side_name(names[0::2]), side_name(names[1::2])
    return _("{one} v {other}").format(one=one, other=other)


def titled(rules: Rules) -> str:
    """What its players call the game: "Rung"."""
    return rules.preset.title


def as_named(rules: Rules) -> str:
    """The game with the preset's typed name, for the output of a command: "Court Piece (classic)"."""
    return verbatim("{game} ({preset})").format(game=rules.game.title, preset=rules.preset.name)


def with_switches(rules: Rules, game: str = "") -> str:
    """The preset's typed name, or else `game`, and what was set over it: "hokm, target=5"."""
    changes = (f"{name}={as_typed(value)}" for name, value in rules.overrides.items())
    return with_commas([game or rules.preset.name, *changes])
