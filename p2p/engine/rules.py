"""What a game offers (presets and switches), and the rules in force at one table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from p2p.i18n import _, either

if TYPE_CHECKING:
    from p2p.engine.state import State

Value = int | bool | str

# A match is played to the end under one edition, and its record is checked under the same. The second added
# the house rules, and made a court of any Court Piece forfeit by a team with no trick. The third added
# `dealer-court`. A charter's version is its edition, so this rises with `p2p.wire.PROTOCOL`.
EDITION = 3


@dataclass(frozen=True)
class Switch:
    """A rule that a table may set for itself."""

    name: str
    choices: Sequence[Value]
    about: str
    since: int = field(default=1, kw_only=True)  # the edition that added it
    needs: Mapping[str, Value] = field(default_factory=dict, kw_only=True, hash=False)  # or it does not apply

    @property
    def choices_in_words(self) -> str:
        if isinstance(self.choices, range):
            return _("{least} to {most}").format(least=self.choices[0], most=self.choices[-1])
        return either(map(as_typed, self.choices))


def as_typed(value: Value) -> str:
    """A switch's value as it is typed on the command line."""
    return str(value).lower()


TARGET = Switch("target", range(1, 100), _("the score that wins the match"))


@dataclass(frozen=True)
class Preset:
    """One region's rules. It has exactly the switches that `defaults` names."""

    name: str  # as it is typed and stored
    title: str  # what its players call the game
    about: str
    defaults: Mapping[str, Value]
    clockwise: bool = False
    aliases: tuple[str, ...] = ()
    since: int = field(default=1, kw_only=True)  # the edition that added it


@dataclass(frozen=True, repr=False)
class Game:
    """A game as the registry knows it. The first preset is its default."""

    name: str
    title: str
    state: type[State]
    presets: tuple[Preset, ...]
    switches: tuple[Switch, ...] = (TARGET,)
    aliases: tuple[str, ...] = ()
    # Names that players use for a preset with a switch set, and what to suggest for each.
    sayings: Mapping[str, str] = field(default_factory=dict, kw_only=True, hash=False)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


@dataclass(frozen=True, repr=False)
class Rules:
    """A preset, and the switches that this table set over it. `rules["target"]` is a value in force."""

    game: Game
    preset: Preset
    overrides: Mapping[str, Value] = field(default_factory=dict)
    edition: int = field(default=EDITION, kw_only=True)

    @cached_property
    def switches(self) -> dict[str, Value]:
        """The value of every switch that applies."""
        values = {**self.preset.defaults, **self.overrides}
        idle = {switch.name for switch in self.game.switches if not switch.needs.items() <= values.items()}
        return {name: value for name, value in values.items() if name not in idle}

    @property
    def target(self) -> int:
        return int(self["target"])

    def __getitem__(self, switch: str) -> Value:
        return self.switches[switch]

    def get(self, switch: str) -> Value | None:
        """The value in force, or None if no such switch applies."""
        return self.switches.get(switch)

    def __hash__(self) -> int:
        return hash((self.game.name, self.preset.name, frozenset(self.overrides.items())))

    def __repr__(self) -> str:
        edition = "" if self.edition == EDITION else f", edition={self.edition}"
        return f"choose_rules({self.game.name!r}, {self.preset.name!r}, {dict(self.overrides)}{edition})"

    def start(self, dealer: int, score: tuple[int, int] = (0, 0), run: tuple[int, int] = (0, 0)) -> State:
        """The state of a new deal, with the deck shuffled and no card dealt."""
        return self.game.state(self, dealer, score, run=run).on_start()
