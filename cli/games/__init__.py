"""Each game in its players' words. Nothing else in `cli` asks which game is being played."""

from collections.abc import Sequence
from functools import lru_cache

from cli.games.all_fours import AllFoursWords
from cli.games.court_piece import CourtPieceWords
from cli.games.game import Fact, GameWords
from p2p.engine import Rules
from p2p.engine.all_fours import ALL_FOURS
from p2p.engine.court_piece import COURT_PIECE

__all__ = ["Fact", "GameWords", "describe", "differences", "words_for"]

_WORDS = {COURT_PIECE.name: CourtPieceWords(), ALL_FOURS.name: AllFoursWords()}


def words_for(rules: Rules) -> GameWords:
    """The wording of these rules' game. A game that has none of its own gets those that suit any."""
    return _WORDS.get(rules.game.name, GameWords())


@lru_cache(maxsize=16)  # every phone of a room is sent the same
def describe(rules: Rules) -> Sequence[str]:
    """The rulebook, as one unwrapped paragraph for each item."""
    return tuple(words_for(rules).rulebook(rules))


def differences(rules: Rules) -> list[str]:
    return words_for(rules).differences(rules)
