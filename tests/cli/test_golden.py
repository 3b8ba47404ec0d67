"""One whole deal of each preset, word for word, under `--plain` and `--json`.

After a change that is meant to alter them, run this with FOURHAND_WRITE_GOLDEN=1 and read the difference.
"""

import json
import os
import re
import sys
from pathlib import Path
from random import Random

import pytest

from cli.main import main
from p2p.engine import DECK, GAMES, OpenDeal, choose_rules
from tests.cli.plain.typist import piped
from tests.cli.players import save_settings

GOLDEN = Path(__file__).with_name("golden")

# Every seat makes the greatest legal move in string order, so no change to a real bot shows here.
BOT = """
import json, sys
for line in sys.stdin:
    print(json.dumps(max(json.loads(line)["legal"])), flush=True)
"""


def typed_by_seat_0(deal):
    """Its moves, with an illegal card wherever it holds one, and a look back in the third trick."""
    while not deal.state.over:
        view = deal.view()
        if view.seat == 0:
            if len(view.state.tricks) == 2:
                yield from ("last", "hand")
            if view.state.trick and (barred := set(view.hand) - set(view.legal)):
                yield min(barred)
            yield max(view.legal).lower()
        deal = deal.after(max(view.legal))


@pytest.mark.parametrize("preset", [preset.name for game in GAMES for preset in game.presets])
def test_a_deal_is_told_as_it_always_was(preset, tmp_path, capsys):
    save_settings()
    rules, rng = choose_rules(preset), Random(preset)
    dealer, deck = rng.choice((0, 3)), rng.sample(DECK, 52)
    (file := tmp_path / "deal.json").write_text(json.dumps({"game": preset, "dealer": dealer, "deck": deck}))
    (tmp_path / "bot.py").write_text(BOT)
    bot = f'exec:"{Path(sys.executable).as_posix()}" -S "{(tmp_path / "bot.py").as_posix()}"'
    play = ["play", "--deal", str(file), "--name", "Asha", "--seats", f"me,{bot},{bot},{bot}"]

    plain = piped(play, typed_by_seat_0(OpenDeal.start(rules.start(dealer), deck)))
    assert (plain.returncode, plain.stderr) == (0, "")
    assert main([*play, "--auto", bot, "--json"]) == 0
    events = re.sub(r'"(table|fingerprint)":"[^"]*"', r'"\1":"…"', capsys.readouterr().out)

    golden, transcript = GOLDEN / f"{preset}.txt", plain.stdout + events
    if os.environ.get("FOURHAND_WRITE_GOLDEN"):
        golden.write_text(transcript, encoding="utf-8", newline="\n")
    assert transcript == golden.read_text(encoding="utf-8")
