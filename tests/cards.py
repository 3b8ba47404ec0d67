"""The same cards on every run, at a real table with every proof made and checked.

`python -m tests.cards ARGUMENTS` is `fourhand`, dealt by the number in FOURHAND_TEST_CARDS, and with
the languages of any folder in FOURHAND_TEST_CATALOGUES.
"""

import os
import sys
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from cli.main import main
from p2p.table.secrets import LocalKeys


@contextmanager
def seeded_cards(number):
    """Let `number` fix the shuffles of the devices in this process, and their bots' choices.

    A device's seeds are its own to choose, so the records are ones that any program verifies.
    """
    drawn = defaultdict(dict)

    def seed(me, deal):
        own = drawn[me.device]
        nth = max(len(own), deal.number)  # a process that resumes a match has not drawn for its earlier deals
        return own.setdefault(deal.began, Random(f"{number} {me.device} {nth}").randbytes(32))

    bots = SimpleNamespace(randbits=lambda bits: number)
    with patch.object(LocalKeys, "seed", seed), patch("p2p.bots.levels.secrets", bots):
        yield


if __name__ == "__main__":
    if folder := os.environ.get("FOURHAND_TEST_CATALOGUES"):
        patch("cli.phone.language.CATALOGUES", Path(folder)).start()
    with seeded_cards(int(os.environ["FOURHAND_TEST_CARDS"])):
        sys.exit(main())
