"""The `fourhand` command with a third game registered, which has no words and no tactics of its own."""

import sys

from cli.main import main
from p2p.engine import GAMES, Game, Preset
from tests.table.test_table import Whist

WHIST = Game("whist", "Whist", Whist, (Preset("plain", "Whist", "spades are always trump", {"target": 1}),))

if __name__ == "__main__":
    GAMES.append(WHIST)
    sys.exit(main())
