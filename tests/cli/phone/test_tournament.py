"""A tournament of phones in Chromium, against the real command."""

import json
from itertools import combinations
from pathlib import Path

from p2p.table.verify import verify
from tests.cli.phone.browser import PAGE_TIMEOUT_MS
from tests.cli.phone.secrecy import cards_an_onlooker_heard_early, cards_in, early_cards

NAMES = ("Asha", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
SMALL = {"width": 320, "height": 480}  # which is the least to draw
COUNT_BUZZES = "window.buzzes = []; navigator.vibrate = pattern => buzzes.push(pattern)"


def by_match(traffic):
    """All of a phone's traffic, cut at each welcome. What comes before the first goes under None."""
    parts = {None: []}
    part = parts[None]
    for way, message in traffic:
        if message["type"] == "welcome":
            part = parts.setdefault(message["id"], [])
        part.append((way, message))
    return parts


def leaks(guest, name, records):
    """Cards that it heard while they were hidden, at whichever table it was being shown."""
    early = set()
    for match, traffic in by_match(guest.traffic).items():
        if match is None:
            early |= cards_in(json.dumps(traffic, ensure_ascii=False))
        elif name in (names := verify(records[match]).charter.names):
            early |= early_cards(traffic, records[match], names.index(name))
        else:
            early |= cards_an_onlooker_heard_early(traffic, records[match])
    return early


def test_eight_phones_enter_by_one_code_and_play_a_round_robin(fourhand, phone):
    night = ("--tournament", "round-robin", "--players", "8", "--seats", "open,open,open,open")
    laptop = fourhand("host", "hokm", "--rule", "target=1", *night, "--phones", "--port", "0", "--json")
    link, guests = laptop.event("hosting")["page"], {}
    for name in NAMES:
        guest = guests[name] = phone(link, SMALL, prepare=lambda page: page.add_init_script(COUNT_BUZZES))
        guest.enter(name, "Enter the tournament")
        if name == "Cy":
            guest.page.get_by_text("Choose a partner", exact=True).tap()
            guest.tap("Asha")
            guests["Asha"].tap("play with Cy")
            guest.sees("You have entered, with Asha as your partner.")

    one, two = laptop.event("round")["tables"]
    assert any({"Asha", "Cy"} == set(names[team::2]) for names in (one, two) for team in (0, 1))
    for name in one:
        guests[name].play_by_itself()
    started = [laptop.event("started"), laptop.event("started")]
    laptop.event("match-over")
    watcher = guests[one[0]]
    watcher.tap("Watch table 2")
    watcher.wait_until(lambda: len(watcher.heard("welcome")) == 2)
    watcher.tap("stop watching")
    watcher.tap("Watch table 2")
    watcher.wait_until(lambda: len(watcher.heard("welcome")) == 3)
    for name in two:
        guests[name].play_by_itself()

    events = list(map(json.loads, laptop.process.stdout))
    assert laptop.process.wait(PAGE_TIMEOUT_MS / 1000) == 0
    started += [event for event in events if event["event"] == "started"]
    met = {frozenset((frozenset(each["names"][0::2]), frozenset(each["names"][1::2]))) for each in started}
    assert len(started) == 6 and met == set(map(frozenset, combinations(set().union(*met), 2)))
    (champions,) = (event["names"] for event in events if event["event"] == "champion")
    records = {verify(path := Path(each["record"])).charter.fingerprint: path for each in started}
    for name, guest in guests.items():
        guest.sees(f"{champions[0]} & {champions[1]}")
        guest.sees("The room has closed.")
        assert guest.page.locator("#standings td:nth-child(3)").all_text_contents() == ["3"] * 4
        calls = [buzz["text"] for buzz in guest.heard("buzz") if "Go to table" in buzz["text"]]
        assert len(calls) == 3 and guest.complaints == []
        assert len(by_match(guest.traffic)) >= 4 and leaks(guest, name, records) == set()
    assert any(isinstance(pattern, list) for pattern in watcher.page.evaluate("buzzes"))

    # The check does find a card of the other table, had one been sent to whoever watched it.
    hand = next(step["table"]["hand"] for step in guests[two[0]].heard("step") if step["turn"])
    welcome = watcher.traffic.index(("heard", watcher.heard("welcome")[1]))
    watcher.traffic.insert(welcome + 1, ("heard", {"type": "said", "text": hand[0]}))
    assert leaks(watcher, one[0], records) == {hand[0]}
