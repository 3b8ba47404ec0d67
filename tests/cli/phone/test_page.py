"""The page in a real Chromium, against the real command."""

from pathlib import Path

import pytest

from tests.cli.phone.browser import PAGE_TIMEOUT_MS, SIDEWAYS, UPRIGHT, expect
from tests.cli.phone.secrecy import early_cards

SCRIPT = "<script>alert()</script>"
MID_TRICK = ".played .card"
ALONE = ("play", "--seats", "easy,phone,easy,easy", "--json")


@pytest.mark.parametrize(
    ("game", "size", "turned"), [("court-piece", UPRIGHT, SIDEWAYS), ("all-fours", SIDEWAYS, UPRIGHT)]
)
def test_a_whole_deal_by_taps_beside_a_terminal_on_another_device(
    fourhand, phone, tmp_path, game, size, turned
):
    laptop = fourhand("host", game, "--port", "0", "--seats", "easy,phone,open,easy", "--json")
    with (tmp_path / "terminal").open("w") as terminal:
        link = laptop.event("hosting")["link"]
        fourhand("join", link, "--plain", "--name", SCRIPT, home="other", output=terminal).type_every_move()
    record = Path(laptop.event("started")["record"])
    link = laptop.event("phone")["url"]
    guest = phone(link, size)
    guest.sees("knows your cards")
    guest.sees(f"against {SCRIPT} and")
    guest.tap("Sit down")
    expect(guest.page.locator(".plate bdi", has_text=SCRIPT)).to_have_count(1)

    guest.play_until("#hand .legal")
    for each in (turned, size):
        guest.page.set_viewport_size(each)
        assert guest.out_of_reach() == []

    reloaded = False
    while guest.has_turn():
        if not reloaded and guest.page.locator(MID_TRICK).count():
            before, reloaded = guest.cards(), True
            guest.page.reload()
            assert guest.has_turn() and guest.cards() == before
        guest.move()
    assert reloaded or game == "all-fours"  # where a good hand can lead all six tricks
    guest.sees("verified: the cards came from the sealed shuffle")
    guest.sees("tricks to" if game == "court-piece" else "the cards won count")

    assert early_cards(guest.traffic, record, seat=1) == set()
    assert guest.complaints == []
    assert all(url.startswith(link.rpartition("/")[0] + "/") for url in guest.fetched)


def test_a_wrong_link_and_a_used_one_are_refused(fourhand, phone):
    link = fourhand(*ALONE).event("phone")["url"]
    lost = phone(link[:-1])
    assert lost.response.status == 404
    lost.sees("This link is wrong")

    slow, quick = phone(link), phone(link)
    slow.sees("Sit down")
    quick.tap("Sit down")
    slow.tap("Sit down")
    for refused in (slow, phone(link)):
        refused.sees("This seat is taken")
        assert {message["type"] for way, message in refused.traffic if way == "heard"} <= {"door"}
    assert quick.has_turn()


def test_the_page_finds_its_way_back_after_the_laptop_is_killed_and_resumes(fourhand, phone):
    laptop = fourhand(*ALONE)
    guest = phone(laptop.event("phone")["url"])
    guest.tap("Sit down")
    guest.play_until(MID_TRICK)
    before = guest.cards()
    laptop.kill()
    guest.sees("No answer from the laptop")
    fourhand("resume", "--json")
    expect(guest.page.locator("#offline")).to_be_hidden(timeout=PAGE_TIMEOUT_MS)
    assert guest.has_turn() and guest.cards() == before
    guest.move()
    expect(guest.page.locator("#hand button")).to_have_count(len(before[0]) - 1, timeout=PAGE_TIMEOUT_MS)


def test_a_refusal_a_hint_talk_and_the_last_trick(fourhand, phone):
    guest = phone(fourhand(*ALONE).event("phone")["url"])
    guest.tap("Sit down")
    guest.play_until("#table:has(.barred) ~ #trick figure")
    guest.page.get_by_role("button", name="cannot be played").first.tap()
    guest.sees("so you must play one")

    guest.tap("Hint")
    expect(guest.page.locator("#hand .legal[aria-pressed=true]")).to_have_count(1, timeout=PAGE_TIMEOUT_MS)

    guest.tap("Last trick")
    assert [" of " in label for label in guest.labels("#trick .card")] == [True] * 4
    guest.tap("Close")

    guest.tap("Talk")
    guest.page.get_by_role("textbox").fill("<img src=x onerror=alert()>")
    guest.tap("Send")
    expect(guest.page.locator(".place-0 .bubble")).to_have_text("<img src=x onerror=alert()>")
    assert guest.complaints == []


def test_bots_answer_at_once_but_the_page_shows_one_card_at_a_time(fourhand, phone):
    guest = phone(fourhand(*ALONE).event("phone")["url"])
    guest.tap("Sit down")
    guest.play_until("#hand .legal")
    guest.set_pace("Normal")
    guest.stop_clock()
    on_the_table = len(guest.labels(MID_TRICK))
    guest.traffic.clear()
    guest.move()
    guest.wait_until(lambda: any(step["turn"] for step in guest.heard("step")))
    expect(guest.page.locator(MID_TRICK)).to_have_count(on_the_table + 1)
    expect(guest.page.locator(".my-turn")).to_have_count(0)
    guest.run_clock(8000)
    guest.restart_clock()
    assert guest.has_turn()


def test_a_phone_that_wakes_calls_again_without_waiting_for_its_old_socket(fourhand, phone):
    guest = phone(fourhand(*ALONE).event("phone")["url"])
    guest.tap("Sit down")
    guest.play_until(MID_TRICK)
    before = guest.cards()
    guest.traffic.clear()
    guest.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    guest.wait_until(lambda: guest.heard("inside") and guest.heard("switches"))
    assert guest.has_turn() and guest.cards() == before
