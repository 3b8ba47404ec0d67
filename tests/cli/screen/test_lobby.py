"""The lobby at 80 by 24: after a match, and with a crowd."""

import re

import pytest

from cli.words.tournament import still_playing
from p2p.device.players import Player
from p2p.room import orders
from tests.cli.phone.fake_phones import open_to_phones
from tests.cli.players import terminal_test
from tests.cli.screen.test_room import DRIVER, person
from tests.cli.terminal import showing
from tests.room.venue import BOT, Venue, auto_player, play, queue, seats, start, until


def crowd(size):
    return [Player("phone", f"Bilal {number}") for number in range(size)]


async def after_a_match(venue, *players):
    host = await venue.host(*players, attended=True, target=1)
    start(host)
    await play(host)
    await until(lambda: host.state.played)
    return host


@terminal_test
async def test_a_result_is_said_once_beside_the_whole_tally_and_every_row():
    async with Venue() as venue:
        host = await after_a_match(venue, *map(auto_player, ["Asha", "Bo", "Cy", "Di"]))
        async with showing(DRIVER.lobby(host)) as asha:
            await asha.sees("Won  Played")
            assert asha.text.count("★") == 1 and "won" not in asha.text and " more" not in asha.text
            assert len(re.findall(r"[01] +1  (Asha|Bo|Cy|Di) *$", asha.text, re.MULTILINE)) == 4
            assert all(row in asha.text for row in ("Start the match", "Rules", "People", "Just watch"))


@terminal_test
async def test_beside_a_qr_code_a_tally_that_is_cut_short_says_so():
    async with Venue() as venue:
        host = await after_a_match(venue, *map(auto_player, ["Asha", "Bo", "Cy", "Di"]))
        host.enter(crowd(2), waits=True)
        async with open_to_phones(host) as room, showing(DRIVER.lobby(host, room.phones)) as asha:
            await asha.sees("Won  Played")
            tally = re.findall(r"[01] +1  (?:Asha|Bo|Cy|Di)\b(?:  and (\d) more)?", asha.text)
            assert len(tally) + int(tally[-1] or 0) == 4 and "★" in asha.text and "Queue: " in asha.text


@terminal_test
async def test_a_crowd_is_counted_and_no_name_or_caption_is_cut():
    async with Venue() as venue:
        host = await venue.host(person("Asha"), attended=True)
        host.enter(crowd(59), waits=True)
        async with open_to_phones(host) as room, showing(DRIVER.lobby(host, room.phones)) as asha:
            await asha.sees("Queue (56): Bilal 3, Bilal 4, Bilal 5, Bilal 6, Bilal 7 and 51 more.")
            assert "Bilal 0 (phone)" in asha.text and "…" not in asha.text
            assert re.search(r"↓ and \d+ more", asha.text)
        for _ in range(14):
            host.order(orders.add_table)
        async with showing(DRIVER.lobby(host)) as asha:
            await asha.sees("Table 1:")
            await asha.loses("Queue")
            more = re.search(r"Table \d+:.*  and (\d+) more", asha.text)
            assert len(re.findall(r"Table \d+:", asha.text)) + int(more[1]) == 15


def test_tables_are_counted_past_a_handful():
    assert still_playing([2, 5]) == "Tables 2 and 5 have yet to finish."
    assert still_playing(range(1, 16)) == "15 tables have yet to finish."


@pytest.mark.parametrize("waiting", [0, 1])
@terminal_test
async def test_giving_up_a_seat_is_asked_about_only_if_someone_would_take_it(waiting):
    async with Venue() as venue:
        host = await venue.host(person("Asha"), BOT, BOT, BOT, attended=True)
        host.enter(crowd(waiting), waits=True)
        async with showing(DRIVER.lobby(host)) as asha:
            await asha.sees("Start the match")
            asha.press("up", "enter")
            if waiting:
                await asha.sees("Bilal 0 takes it at once")
                asha.press("enter")
                await asha.sees("Your room is open")
                assert seats(host)[0] == "Asha" and queue(host) == ["Bilal 0"]
                asha.press("enter")
                await asha.sees("Give up your seat?")
                await asha.choose("Just watch")
            await until(lambda: "Asha" not in seats(host))
