"""In a real Chromium, 320 px wide: the end of a match, talk from the queue, and the table's questions."""

import json

from cli.games.lesson import dealt_in_packets
from tests.cli.phone.browser import PAGE_TIMEOUT_MS, expect
from tests.cli.phone.test_layout import faults

NARROW = {"width": 320, "height": 568}


def test_a_court_and_a_win_each_have_a_moment_that_a_tap_ends(fourhand, phone, tmp_path):
    hands = (f"A{s} K{s} Q{s} J{s} T{s}, 9{s} 8{s} 7{s} 6{s}, 5{s} 4{s} 3{s} 2{s}" for s in "SHDC")
    deal = {"game": "hokm", "dealer": 3, "score": [6, 3], "deck": dealt_in_packets(*hands)}
    (file := tmp_path / "deal.json").write_text(json.dumps(deal))
    laptop = fourhand("play", "--deal", str(file), "--seats", "phone,easy,easy,easy", "--json")
    guest = phone(laptop.event("phone")["url"], NARROW)
    guest.tap("Sit down")
    guest.page.locator("#choices button", has_text="spades").tap()
    for _ in range(6):
        guest.page.locator("#hand .legal").first.wait_for()
        guest.move()
    assert guest.has_turn()
    guest.set_pace("Normal")
    guest.move()
    guest.stop_clock()
    fanfare = guest.page.locator("#fanfare")
    guest.wait_until(lambda: guest.run_clock(500) or fanfare.is_visible())
    assert fanfare.inner_text() == "Kot!\nYou and Reza have made a clean sweep."
    fanfare.tap()
    expect(fanfare).to_be_hidden()
    guest.run_clock(500)
    guest.tap("Continue")
    expect(fanfare).to_contain_text("The match!")
    fanfare.tap()
    rows = guest.page.locator("#final tbody tr")
    expect(rows).to_have_text(["You & Reza (bot) ★8", "Mina (bot) & Zara (bot)3"])
    guest.restart_clock()
    assert faults(guest) == "" and guest.complaints == []


def test_was_it_fair_is_offered_on_the_last_score_and_in_the_room_and_leads_with_the_verdict(fourhand, phone):
    options = "--seats", "phone,open,easy,easy", "--matches", "2", "--port", "0", "--json"
    laptop = fourhand("host", "all-fours", "--rule", "target=1", *options)
    fourhand("join", laptop.event("hosting")["link"], "--name", "Bo", "--auto", "easy", home="Bo")
    guest = phone(laptop.event("phone")["url"], NARROW)
    guest.tap("Sit down")
    while (has_turn := guest.has_turn()) or "Thrown in" in guest.page.inner_text("#result-title"):
        guest.move() if has_turn else guest.tap("Continue")
    guest.page.locator("#result").get_by_role("button", name="was it fair?").tap(timeout=PAGE_TIMEOUT_MS)
    guest.sees("VERIFIED. The match was fair")
    guest.tap("Close")
    assert faults(guest) == ""
    guest.play_by_itself()
    expect(guest.page.locator("#room-board tbody tr")).to_have_count(2, timeout=PAGE_TIMEOUT_MS)
    guest.page.locator("#room-offers").get_by_role("button", name="was it fair?").tap()
    expect(guest.page.locator("#reading-lines p").first).to_contain_text("VERIFIED. The match was fair")
    expect(guest.page.locator("#reading-lines p").first).to_have_css("font-weight", "700")
    assert guest.page.locator("#reading-lines").evaluate("box => box.scrollWidth <= box.clientWidth")
    guest.sees("Zara (bot):")
    assert faults(guest) == ""
    guest.tap("Close")
    assert faults(guest) == "" and guest.complaints == []


def test_a_player_hears_the_queue_and_lets_a_newcomer_take_a_bots_seat(fourhand, phone):
    laptop = fourhand("host", "hokm", "--seats", "open,easy,easy,easy", "--phones", "--port", "0", "--json")
    link = laptop.event("hosting")["page"]
    asha = phone(link, NARROW)
    asha.enter("Asha")
    assert asha.has_turn()
    ed = phone(link, NARROW)
    ed.enter("Ed", "Join the queue")
    ed.sees("stand in for Mina")  # the lobby, which comes first, has a Talk of its own
    ed.tap("Talk")
    ed.tap("Good luck!")
    asha.sees("Ed: Good luck!")
    ed.tap("stand in for Mina")
    asha.sees("Ed asks")
    ed.sees("You have asked for Mina's seat")
    assert "You have asked" not in asha.page.inner_text("#notice") and faults(asha) == ""
    ed.page.evaluate("import('/page/speech.js').then(({ flash }) => flash('Your seat is ready.'))")
    toast, trump, notice, partner = (
        ed.page.locator(part).bounding_box() for part in ("#flash", "#trump", "#notice", ".place-2 .plate")
    )
    assert trump["y"] + trump["height"] <= toast["y"] and notice["y"] + notice["height"] <= partner["y"]
    asha.tap("yes, let them sit")
    asha.play_by_itself()
    assert ed.has_turn()
    assert asha.complaints == ed.complaints == []


def test_a_player_goes_on_without_a_lost_laptop(fourhand, phone):
    laptop = fourhand("host", "hokm", "--seats", "phone,open,easy,easy", "--port", "0", "--json")
    other = fourhand("join", laptop.event("hosting")["link"], "--name", "Bo", "--auto", "easy", home="Bo")
    asha = phone(laptop.event("phone")["url"], NARROW)
    asha.tap("Sit down")
    assert asha.has_turn()
    other.kill()
    asha.play_by_itself()
    asha.sees("Bo has gone quiet.")
    asha.sees("A forfeit makes it")
    assert faults(asha) == ""
    asha.page.locator("#notice").get_by_role("button", name="deal again").tap()
    asha.sees("Go on alone?")
    asha.page.locator("#confirm-yes").tap()
    assert 1 in laptop.event("dropped")["seats"] and asha.complaints == []
