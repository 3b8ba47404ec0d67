import json
import shutil
import subprocess

import pytest

from p2p.engine import DECK
from tests.cli.phone.browser import UPRIGHT, BrowserPhone, LoopbackProgram


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def phone(chromium):
    contexts = []

    def open_link(link, size=UPRIGHT, prepare=None, locale="en-GB"):
        context = chromium.new_context(
            viewport=size, locale=locale, is_mobile=True, has_touch=True, reduced_motion="reduce"
        )
        contexts.append(context)
        return BrowserPhone(context, link, prepare)

    yield open_link
    for context in contexts:
        context.close()


@pytest.fixture
def fourhand(tmp_path, request):
    def start(*arguments, home="laptop", output=subprocess.PIPE):
        program = LoopbackProgram(tmp_path / home, arguments, output)
        request.addfinalizer(program.kill)
        return program

    return start


@pytest.fixture
def written_deal(fourhand, tmp_path):
    """Seat 1 deals the pack in order, so seat 2 is the first to speak."""

    def start(game, seats, **more):
        deal = tmp_path / "deal.json"
        deal.write_text(json.dumps({"game": game, "dealer": 1, "deck": DECK, **more}))
        laptop = fourhand("play", "--deal", str(deal), "--seats", seats, "--json")
        return laptop, [laptop.event("phone")["url"] for _ in range(seats.count("phone"))]

    return start
