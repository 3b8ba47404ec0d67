"""What a television is sent: which match, the way in, and the state of the night."""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp

from cli.menus.doorstep import Party
from cli.phone import Television, camera, television
from cli.phone.camera import STEADY, Camera
from cli.phone.overview import overview
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.room import tournament_orders
from p2p.room.state import MAX_PEOPLE, Fixture, Format
from tests.cli.phone.fake_phones import LOOPBACK, PhoneServer, async_test, open_to_phones
from tests.cli.phone.secrecy import cards_in
from tests.cli.phone.television_page import USUAL_NAMES, social_night, tournament
from tests.room.tournaments import night
from tests.room.venue import OPEN, Venue, until


def aimed(lens, now, *scores):
    """The table in view. A table with None for a score has no match."""
    lens.aim([Fixture(bytes([at]), at, score) for at, score in enumerate(scores, start=1) if score], now)
    return lens.match and lens.match.at


def test_the_closest_match_has_the_smallest_gap_and_then_the_most_points():
    assert aimed(Camera(), 0, (0, 0), (3, 9), (2, 1), (11, 12), (13, 10)) == 4
    assert aimed(Camera(), 0, (0, 0), (0, 0)) == 1
    assert aimed(Camera(), 0, None, None) is None


def test_the_camera_turns_only_once_another_match_has_stayed_closer():
    lens = Camera()
    assert aimed(lens, 0, (5, 5), (5, 9)) == 1
    assert aimed(lens, 100, (5, 9), (9, 9)) == aimed(lens, 99 + STEADY, (5, 9), (9, 9)) == 1
    assert aimed(lens, 100 + STEADY, (5, 9), (9, 9)) == 2
    assert aimed(lens, 101 + STEADY, (9, 9), (9, 12)) == 2
    assert aimed(lens, 102 + STEADY, (9, 9), None) == 1


def test_two_matches_that_are_closer_by_turns_do_not_make_it_flicker():
    lens, seesaw = Camera(), [((5, 5), (5, 7)), ((5, 7), (5, 5))]
    assert {aimed(lens, second, *seesaw[second // 10 % 2]) for second in range(600)} == {1}


def test_a_bracket_has_its_byes_its_live_scores_and_the_hosts_decisions():
    state = night("knockout", USUAL_NAMES[:12], 0)
    state = state.with_person(state.table(1).seats[0], presence="away")
    state = tournament_orders.walkover(state, at=1, winner=1)
    state = state.with_table(2, match=Fixture(b"", 2, (9, 4)))
    shown = overview(state, 2)
    first, semis, _ = (
        [(m["at"], m["score"], m["winner"]) for m in r["meetings"]] for r in shown["standings"]["rounds"]
    )
    assert first == [(None, None, 0), (1, None, 1), (None, None, 0), (2, (9, 4), None)]
    assert semis == [(None, None, None)] * 2
    through = shown["tables"]["meetings"][0]["sides"][1]
    assert shown["standings"]["rounds"][1]["meetings"][0]["sides"][1] == through
    assert shown["notices"] == [f"Round 1, table 1: the host gave {through} a walkover."]


def test_only_a_night_that_is_over_has_winners():
    social = social_night(USUAL_NAMES[:6], 1)
    assert (
        overview(social, 1)["winners"]
        is overview(tournament("mixer", USUAL_NAMES[:9], 2), 1)["winners"]
        is None
    )
    most = max(person.won for person in social.people)
    winners = overview(social.but(closed=True), None)["winners"]
    assert winners["names"] == sorted(person.name for person in social.people if person.won == most)
    over = overview(night("round-robin", USUAL_NAMES[:8]), None)
    assert over["winners"]["names"] == [row[1] for row in over["standings"]["rows"] if row[0] == 1]
    assert over["winners"]["prizes"][0].startswith("Most jacks hung")


@asynccontextmanager
async def televised(venue, host, **wishes):
    room = await venue.find(host, "Zed")
    Party([Player("human", "Zed")], plays=False, is_television=True, **wishes).enter(room)
    await room.admitted()
    page = venue.closing(await Television.serve(room, LOOPBACK))
    showing = asyncio.create_task(room.next_match())

    async def switch_on(address="127.0.0.1"):
        connector = aiohttp.TCPConnector(local_addr=(address, 0))
        web = await venue.enter_async_context(aiohttp.ClientSession(connector=connector))
        browser = await PhoneServer(None, None, web, venue).dial(page.invitation.url)
        await browser.send("hello", token=browser.token, sit=False)
        return browser

    yield switch_on
    showing.cancel()


@async_test
async def test_it_turns_to_a_closer_table_unless_one_was_chosen_and_is_sent_no_hand(monkeypatch):
    monkeypatch.setattr(camera, "STEADY", 0)
    monkeypatch.setattr(television, "LOOK_EVERY", 0.05)
    async with Venue() as venue:
        host = await venue.host(OPEN, rules=choose_rules("hokm"), tables=2, format=Format(9))
        async with (
            open_to_phones(host) as room,
            televised(venue, host) as free,
            televised(venue, host, follows=1) as fixed,
        ):
            phones = [await room.walk_in(name) for name in USUAL_NAMES[:4]]
            first = await phones[0].hear("welcome")
            screens = await free(), await fixed()
            for screen in screens:
                assert (await screen.hear("welcome"))["id"] == first["id"]
            dealt = [await phone.hear("step", "table") for phone in phones]
            while not all(step["table"].get("hand") for step in dealt):
                dealt = [
                    s if s["table"].get("hand") else await p.hear("step")
                    for s, p in zip(dealt, phones, strict=True)
                ]

            others = [await room.walk_in(name) for name in USUAL_NAMES[4:8]]
            await asyncio.gather(*(phone.play_until(lambda step: step["sheet"]) for phone in others))
            second = await screens[0].hear("welcome")
            assert {player["name"] for player in second["players"]} == set(USUAL_NAMES[4:8])
            assert (await screens[0].hear("overview"))["onShow"] == 2
            while not any(
                (board := await screens[1].hear("overview"))["tables"]["meetings"][-1]["score"] or ()
            ):
                pass
            assert board["onShow"] == 1
            steps = [message["table"] for _, message in screens[1].traffic if message.get("table")]
            assert any(place["held"] for table in steps for place in table["places"])
            hands = {card for step in dealt for card in step["table"]["hand"]}
            assert cards_in(json.dumps(steps)) & hands == set()


@async_test
async def test_the_way_in_is_shown_at_the_first_address_and_not_to_whoever_overheard_the_link():
    async with Venue() as venue:
        host = await venue.host(attended=True)
        async with open_to_phones(host) as room, televised(venue, host) as switch_on:
            assert host.state.page == room.phones.invitation.url
            screens = [await switch_on(address) for address in ("127.0.0.1", "127.0.0.2", "127.0.0.3")]
            laptop, first, later = [await screen.hear("way-in") for screen in screens]
            assert laptop == first and first["code"]["digits"] == str(host.code) and first["qr"]
            assert not later["code"] and not later["qr"]

            host.new_code()
            assert (await screens[1].hear("way-in"))["code"]["digits"] == str(host.code)
            host.say(host.mine[0].id, "A new code")
            await screens[2].hear("said")
            assert str(host.code) not in json.dumps(screens[2].traffic)


@async_test
async def test_a_television_takes_no_players_place_and_can_come_into_a_full_room():
    async with Venue() as venue:
        host = await venue.host(OPEN, attended=True)
        async with televised(venue, host):
            await until(lambda: host.state.onlookers)
            host.enter([Player("phone", name) for name in USUAL_NAMES[:-1]])
            await until(lambda: not host.state.onlookers)
            host.enter([Player("phone", USUAL_NAMES[-1])])
            assert len(host.state.crowd) == MAX_PEOPLE and host.state.is_full
            async with televised(venue, host) as switch_on:
                shown = await (await switch_on()).hear("overview")
                assert len(shown["standings"]["rows"]) + len(shown["queue"]["names"]) == MAX_PEOPLE
