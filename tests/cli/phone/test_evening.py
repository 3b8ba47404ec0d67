"""A whole evening in Chromium, against the real commands."""

from pathlib import Path

from tests.cli.phone.browser import PAGE_TIMEOUT_MS, expect
from tests.cli.phone.secrecy import cards_an_onlooker_heard_early

NAMES = ("Asha", "Bo", "Cy", "Di", "Ed")
COUNT_BUZZES = "window.buzzes = []; navigator.vibrate = pattern => buzzes.push(pattern)"


def test_five_phones_enter_by_one_code_and_rotate_through_two_matches_beside_a_television(fourhand, phone):
    seats = ("--seats", "open,open,open,open")
    laptop = fourhand(
        "host", "hokm", "--rule", "target=1", *seats, "--phones", "--matches", "2", "--port", "0", "--json"
    )
    hosting = laptop.event("hosting")
    watcher = fourhand(
        "watch", hosting["link"], "--page", "--json", "--name", "Television", home="television"
    )
    television = phone(watcher.event("watching")["url"], {"width": 640, "height": 360})
    television.sees("Waiting for 4 more players")

    guests = {}
    for name in NAMES:
        guest = guests[name] = phone(hosting["page"], prepare=lambda page: page.add_init_script(COUNT_BUZZES))
        guest.sees("knows your cards")
        guest.enter(name, "Join the queue" if name == "Ed" else "Sit down")
        guest.sees("Help")
    first = laptop.event("started")
    assert first["names"] == list(NAMES[:4])
    guests["Ed"].tap("Room")
    guests["Ed"].sees("You are next in the queue.")
    guests["Ed"].tap("Back to the table")
    expect(television.page.locator("#felt .plate")).to_have_count(4, timeout=PAGE_TIMEOUT_MS)
    for guest in guests.values():
        guest.play_by_itself()

    winner = laptop.event("match-over")["winner"]
    second = laptop.event("started")
    (risen,) = set(NAMES) - set(second["names"])
    assert risen == NAMES[1 - winner] and second["names"][winner::2] == first["names"][winner::2]
    assert laptop.event("closed")["matches"] == 2

    for page in (*guests.values(), television):
        page.sees("The room has closed.")
        played = page.page.locator(":is(#tally, #night-standings) td:last-child").all_text_contents()
        assert sorted(played) == ["1", "1", "2", "2", "2"] and page.complaints == []
    assert laptop.process.wait(PAGE_TIMEOUT_MS / 1000) == watcher.process.wait(PAGE_TIMEOUT_MS / 1000) == 0
    assert any(isinstance(pattern, list) for pattern in guests["Ed"].page.evaluate("buzzes"))

    for onlooker, match in (
        (guests["Ed"], first),
        (guests[risen], second),
        (television, first),
        (television, second),
    ):
        record = Path(match["record"])
        assert cards_an_onlooker_heard_early(onlooker.traffic, record) == set()
    hand = next(step["table"]["hand"] for step in guests["Ed"].heard("step") if step["turn"])
    welcome = television.traffic.index(("heard", television.heard("welcome")[-1]))
    television.traffic.insert(welcome + 1, ("heard", {"type": "said", "text": hand[0]}))
    assert cards_an_onlooker_heard_early(television.traffic, record) == {hand[0]}


def test_a_guest_picks_a_seat_leaves_and_comes_back_by_the_same_code(fourhand, phone):
    laptop = fourhand("host", "--seats", "easy,open,open,open", "--phones", "--port", "0", "--json")
    guest = phone(laptop.event("hosting")["page"], {"width": 320, "height": 568})
    guest.enter("<b>Bo</b>", "Just watch")
    guest.sees("You are watching.")
    guest.page.locator(".seat-2").tap()
    guest.sees("with Amir as your partner")
    guest.page.reload()
    expect(guest.page.locator(".seat.yours bdi")).to_have_text("<b>Bo</b>")

    guest.tap("leave")
    guest.sees("Leave the room?")
    guest.page.locator("#confirm-yes").tap()
    guest.tap("Back to the door")
    expect(guest.page.get_by_label("Your name")).to_have_value("<b>Bo</b>")
    guest.tap("Sit down")
    guest.sees("You have a seat")
    assert guest.complaints == []
