"""What a match is played under: its rules by name, and the score that it starts from."""

from __future__ import annotations

from typing import Annotated

import msgspec

from p2p.engine import Rules, UnknownRule, choose_rules
from p2p.i18n import _
from p2p.table.lineup import Word
from p2p.wire import PROTOCOL, Bytes32, Malformed, Message

Points = Annotated[int, msgspec.Meta(ge=0, le=98)]
HandsInARow = Annotated[int, msgspec.Meta(ge=0, le=6)]


class Terms(Message, frozen=True):
    """The rules, by name."""

    game: Word
    preset: Word
    switches: Annotated[dict[Word, bool | int | Word], msgspec.Meta(max_length=16)]
    hints: bool

    @classmethod
    def of(cls, rules: Rules, hints: bool) -> Terms:
        return cls(rules.game.name, rules.preset.name, dict(rules.overrides), hints)

    def rules(self, version: int = PROTOCOL) -> Rules:
        """The rules under a charter of that version, which is also their edition. Raises `Malformed`."""
        try:
            rules = choose_rules(self.game, self.preset, self.switches, edition=version)
        except UnknownRule as error:
            raise Malformed(_("it names rules that this version of fourhand does not have")) from error
        # People may type an alias, or "7" for 7. A charter has one spelling, which every client reads alike.
        if Terms.of(rules, self.hints)._spelling != self._spelling:
            raise Malformed(_("it does not name its rules as a charter must"))
        return rules

    @property
    def _spelling(self) -> object:
        return self.game, self.preset, {name: repr(value) for name, value in self.switches.items()}


class Series(Message, frozen=True):
    """The best-of-N that a match is part of, and the games that each team had won before it."""

    best_of: Annotated[int, msgspec.Meta(ge=3, le=99)]
    games: tuple[Points, Points]

    def is_won_by(self, team: int) -> bool:
        """Whether that team takes the series by winning this match."""
        return 2 * (self.games[team] + 1) > self.best_of


class Opening(Message, frozen=True):
    """Where a match starts from. Only a version 2 charter sets more than the score."""

    score: tuple[Points, Points] = (0, 0)
    continues: Bytes32 | None = None  # the table whose unfinished match this one took over
    run: tuple[HandsInARow, HandsInARow] = (0, 0)  # hands won in a row, where the rules count them
