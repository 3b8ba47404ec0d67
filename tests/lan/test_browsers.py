"""The phone's page in the two engines that are not Chromium, from another machine as a phone would be."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from p2p.engine import DECK

GUEST = (sys.executable, Path(__file__).with_name("browser_guest.py"))


def plays_a_deal(lab, *guest):
    deal = lab.folder / "deal.json"
    deal.write_text(json.dumps({"game": "all-fours", "dealer": 0, "deck": DECK}))
    laptop = lab.fourhand(1, "play", "--deal", deal, "--seats", "easy,phone,easy,easy")
    phone = lab.start(2, "env", f"HOME={lab.folder}", *guest, laptop.wait_for("phone")["url"])
    assert phone.finish() == 0, phone.stderr
    page = phone.wait_for("played")
    assert "High" in page["result"] and (page["faults"], page["overflows"]) == ([], False)
    assert laptop.finish() == 0 and laptop.told("deal-over")
    assert sum(move["seat"] == 1 for move in laptop.told("move")) > 6


def test_firefox(lab):
    if not (shutil.which("geckodriver") and (shutil.which("firefox-esr") or shutil.which("firefox"))):
        pytest.skip("this needs Firefox and geckodriver")
    plays_a_deal(lab, *GUEST, "firefox")


def test_webkit(lab):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("this needs Debian's webkit2gtk-driver, xvfb and xauth")
    plays_a_deal(lab, "xvfb-run", "--auto-servernum", *GUEST, "webkit")
