"""In a real Chromium: a television cuts nothing off, however full the room and however long its names."""

import shutil
import subprocess

import pytest

from cli.phone.messages import said
from cli.words import tournament as words
from p2p.room import tournament_orders, tournament_rounds
from p2p.room.state import names_of
from p2p.text import MAX_TALK
from tests.cli.phone.television_page import (
    A_PAGE,
    LONG_NAMES,
    USUAL_NAMES,
    TelevisionPage,
    a_match,
    social_night,
    tournament,
)
from tests.cli.phone.test_layout import FONTS
from tests.room.tournaments import entries, night

SCREENS = [(1280, 720), (1920, 1080)]
TALK = [said(LONG_NAMES[0], "Well played! " * 9, False)] * 3 + [said(LONG_NAMES[-1], "W" * MAX_TALK, False)]

# Each line of each text lies inside every box that holds it, and under no other text. Returns the faults, and
# all that can be read.
READ = """() => {
    const BOXES = "body, #table, #night-heading, #winners, #way-in, #chatter, #tiles, #night > section, "
        + ".meeting, .side, #asides, #felt, .plate, #prompt, dialog";
    const [faults, lines, texts] = [[], [], []];
    const cover = document.querySelector("dialog[open], #fanfare:not([hidden]), #final:not(:empty)");
    const isCovered = each => each.closest(cover.open ? "#table" : "#felt") && !cover.contains(each);
    for (const walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); walk.nextNode();) {
        const text = walk.currentNode.data.trim(), parent = walk.currentNode.parentElement;
        if (!text || !parent.checkVisibility() || parent.matches(".unseen *, svg *")) continue;
        if (cover && isCovered(parent)) continue;
        texts.push(text);
        const range = new Range();
        range.selectNode(walk.currentNode);
        const size = parseFloat(getComputedStyle(parent).fontSize);
        if (size < innerHeight / 100) faults.push(`${text} is too small`);
        for (const { left, right, y, height } of range.getClientRects()) {
            // A font's own box is taller than its letters.
            const line = { text, left, right, top: y + (height - size) / 2, bottom: y + (height + size) / 2 };
            for (let box = parent; box = box?.closest(BOXES); box = box.parentElement) {
                const edge = box.getBoundingClientRect();
                const down = Math.max(edge.top - line.top, line.bottom - edge.bottom);
                if (Math.max(edge.left - left, right - edge.right, down) > 1)
                    faults.push(`${text} is outside ${box.id || box.className || box.tagName}`);
            }
            const under = lines.find(other => 1.5 < Math.min(
                right - other.left, other.right - left, line.bottom - other.top, other.bottom - line.top));
            if (under) faults.push(`${text} covers ${under.text}`);
            lines.push(line);
        }
    }
    return [faults, texts.join(" ")];
}"""


@pytest.fixture(scope="module")
def matches(tmp_path_factory):
    """Played before there is a browser, whose driver keeps an event loop running."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOURHAND_HOME", str(tmp_path_factory.mktemp("home")))
        return [a_match(game, (*LONG_NAMES[:1], *LONG_NAMES[-3:])) for game in ("all-fours", "court-piece")]


@pytest.fixture(params=[(font, size) for font in FONTS for size in SCREENS], ids=str)
def screen(request, matches, chromium):
    font, size = request.param
    if not shutil.which("fc-list") or not subprocess.check_output(["fc-list", font]):
        pytest.skip(f"the font {font} is not installed")
    screen = TelevisionPage(chromium, font, size)
    screen.hear(*TALK)
    yield screen
    screen.page.close()
    assert screen.errors == []


def read(screen):
    faults, text = screen.page.evaluate(READ)
    assert faults == []
    assert TALK[-1]["text"] in text
    return text


def read_every_page(screen, state):
    """Every table's score is on every one of them."""
    screen.show(state)
    counters = screen.page.locator("#night h2 small:visible").all_text_contents()
    pages = []
    for _ in range(max((int(counter.split()[-1]) for counter in counters if counter), default=1)):
        pages.append(read(screen))
        screen.wait(A_PAGE)
    scores = screen.page.locator("#tiles .under-way b:visible").all_text_contents()
    assert scores == [str(points) for match in state.under_way for points in match.score]
    return " ".join(pages)


def test_every_name_and_decision_of_a_full_room_can_be_read(screen):
    for state in (
        entries("knockout", LONG_NAMES),
        tournament("knockout", LONG_NAMES, 0, decided=6),
        tournament("round-robin", LONG_NAMES, 1, best_of=3),
        tournament("mixer", LONG_NAMES[1:], 1),
        tournament("mixer", USUAL_NAMES, 1),
        social_night(LONG_NAMES, 16),
        social_night(LONG_NAMES, 12),
    ):
        text = read_every_page(screen, state)
        decisions = words.decisions(state.tournament) if state.tournament else []
        assert [
            each for each in (*names_of(state.people), *decisions, "42-518-907") if each not in text
        ] == []


def test_the_winners_are_all_named(screen):
    level = night("mixer", LONG_NAMES, 0)
    for table in level.tables:
        level = tournament_rounds.with_tie(level, table.at, over=True)
    level = tournament_orders.finish(level)
    for state in (night("knockout", LONG_NAMES), level, social_night(LONG_NAMES, 1).but(closed=True)):
        screen.show(state)
        read(screen)
        named = screen.page.locator("#winners li:visible").all_text_contents()
        assert named and all(name in LONG_NAMES for side in named for name in side.split(" & "))
        assert state is not level or len(named) == len(LONG_NAMES)


def test_a_match_fits_beside_a_full_overview(screen, matches):
    screen.show(tournament("knockout", LONG_NAMES, 0, decided=1), on_show=1)
    for welcome, *rest in matches:
        steps = [step | {"pause": 1} for step in rest if step["type"] == "step" and step["table"]]
        wordiest = max(steps, key=lambda step: len(str(step["says"])) * (not step["sheet"]))
        busiest = max(steps, key=lambda step: len(str(step["table"]["facts"])))
        scored = next(step for step in steps if step["sheet"])
        fanfares = [step for step in steps if step.get("fanfare")]
        for step in (wordiest, busiest, scored, *fanfares[:1], steps[-1]):
            screen.hear(welcome, step)
            assert LONG_NAMES[0] in read(screen) and screen.page.locator("#table").is_visible()
            assert screen.page.locator("#result").is_visible() == bool(step["sheet"])
            screen.wait(1000)
