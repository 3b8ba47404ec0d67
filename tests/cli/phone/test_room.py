"""One link for every phone, by handsets that speak as the page does."""

import asyncio
from argparse import Namespace

import pytest

from cli import plain, screen
from cli.commands.common.front_end import Attended
from cli.commands.common.pages import RoomPages
from cli.menus.lobby import Lobby
from cli.phone import attendance
from cli.phone.page_socket import Goodbye
from cli.screen.phone_box import qr_code
from cli.settings import Settings
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.room.state import MAX_PEOPLE, Format
from tests.cli.phone.fake_phones import LOOPBACK, async_test, open_to_phones
from tests.cli.terminal import showing
from tests.room.venue import BOT, OPEN, Venue, auto_player, begin, crash, queue, seats, until


def names(room):
    return [seat["name"] for seat in room["seats"]]


def words(room):
    return [action["word"] for action in room["actions"]]


async def long_match(venue, *players, **options):
    return await venue.host(*players, rules=choose_rules("hokm"), **options)


@pytest.fixture
def impatient(monkeypatch):
    for name, seconds in {"UNATTENDED": 0, "LOOK_EVERY": 0.01}.items():
        monkeypatch.setattr(attendance, name, seconds)


@async_test
async def test_the_host_sees_one_code_and_lets_in_turns_away_and_removes():
    async with Venue() as venue:
        host = await venue.host(Player("human", "Asha"), attended=True)
        async with (
            open_to_phones(host, attended=True) as room,
            showing(Attended(screen).lobby(host, room.phones)) as asha,
        ):
            await asha.sees(link := room.phones.invitation.url)
            assert all(row in asha.text for row in qr_code(link)) and "know their cards" in asha.text

            bo = await room.knock("Bo")
            assert (await bo.hear("door"))["teams"] == "Waiting for Asha to let you in…"
            assert [person.name for person in host.state.people] == ["Asha"]
            await asha.choose("Let in Bo")
            assert "Bo" in names(await bo.room())

            stranger = await room.knock("Bo", same=False)
            await stranger.hear("door")
            room.phones.admission.turn_away("Bo")
            assert await stranger.goodbye() == Goodbye.TURNED_AWAY
            assert {message["type"] for _, message in stranger.traffic} == {"hello", "door"}

            host.remove(host.state.named("Bo").id)
            assert await bo.goodbye() == Goodbye.REMOVED
            door = await (await room.knock("", bo.token)).hear("door")
            assert door["asksName"] and door["warning"] == "The host removed you from the room."


@async_test
async def test_the_host_is_asked_once_about_a_phone_that_claims_a_place_and_only_a_yes_gives_it():
    async with Venue() as venue:
        host = await venue.host(Player("human", "Asha"), attended=True)
        async with (
            open_to_phones(host) as room,
            showing(Attended(screen).lobby(host, room.phones)) as asha,
        ):
            old = await room.walk_in("Ed")
            ed = host.state.named("Ed")
            stranger = await room.knock("Ed", same=True)
            await asha.sees("A new phone says that it is Ed.")
            room.phones.admission.asks_first = False
            await asha.choose("Turn away")
            assert await stranger.goodbye() == Goodbye.TURNED_AWAY and host.state.named("Ed") == ed
            await asha.loses("A new phone")

            new = await room.knock("Ed", same=True)
            await asha.choose("It is the same person")
            assert [seat["name"] for seat in (await new.room())["seats"] if seat["yours"]] == ["Ed"]
            assert await old.goodbye() == Goodbye.OUT_OF_THE_ROOM
            await asha.loses("A new phone")
            assert seats(host) == ("Asha", "Ed", None, None)
            assert not any("Ed 2" in frame for frame in asha.frames)


@async_test
async def test_plain_prints_the_link_and_whom_it_trusts(capsys, monkeypatch):
    monkeypatch.setattr("cli.plain.menus.attended", lambda: False)
    async with Venue() as venue:
        host = await venue.host(Player("human", "Asha"), attended=True)
        async with open_to_phones(host, attended=True) as room:
            lobby, printed = asyncio.create_task(plain.choose(Lobby(Settings(), host, room.phones))), ""
            await (await room.knock("Bo")).hear("door")
            while "Let in Bo" not in (printed := printed + capsys.readouterr().out):
                await asyncio.sleep(0.01)
            assert room.phones.invitation.url in printed and "knows the phones' cards" in printed
            lobby.cancel()


@async_test
async def test_guests_pick_seats_queue_watch_talk_and_leave():
    async with Venue() as venue:
        host = await venue.host(Player("human", "Asha"), BOT, attended=True, format=Format(best_of=3))
        async with open_to_phones(host) as room:
            bo = await room.walk_in(" Bo\x1b[2J ")
            assert (await bo.room())["series"] == "Best of 3: games 0–0."
            await bo.do("sit 3")
            await until(lambda: seats(host)[3] == "Bo")

            _, di = await room.walk_in("bo", same=False), await room.walk_in("Di")
            ed = await room.walk_in("Ed", watch=True)
            seen = await ed.room()
            assert "bo 2" in names(seen) and (seen["queue"], seen["onlookers"]) == (["Di"], ["Ed"])

            await ed.send("say", text="Anyone for tea?")
            assert (await bo.hear("said"))["name"] == "Ed"
            await bo.do("leave")
            assert await bo.goodbye() == Goodbye.OUT_OF_THE_ROOM
            assert (await di.hear("buzz"))["text"] == "Your seat is ready."

            await ed.do("yes")
            assert (await ed.hear("refused"))["text"] == "That can no longer be done."


@async_test
async def test_a_full_room_says_so():
    async with Venue() as venue, open_to_phones(await venue.host(attended=True)) as room:
        for number in range(MAX_PEOPLE - 1):
            await room.walk_in(f"Guest {number}")
        assert (await (await room.knock("Late")).hear("door"))["warning"] == "The room is full."


@async_test
async def test_a_queued_phone_that_vanishes_is_passed_over_and_keeps_its_place(impatient):
    async with Venue() as venue:
        host = await venue.host(Player("human", "Asha"), BOT, BOT, BOT, attended=True)
        async with open_to_phones(host) as room:
            bo, cy = await room.walk_in("Bo"), await room.walk_in("Cy")
            await bo.socket.close()
            await cy.room(lambda seen: seen["queue"] == ["Cy"])
            await room.walk_in("", bo.token)
            await cy.room(lambda seen: seen["queue"] == ["Bo", "Cy"])

            await cy.socket.close()
            await until(lambda: not host.state.named("Cy").here)
            assert (await (await room.knock("cy")).hear("door"))["game"] == "Are you the Cy who was here?"
            await (await room.knock("cy", same=True)).hear("door")
            room.phones.admission.let_in("cy")
            await until(lambda: queue(host) == ["Bo", "Cy"])


@async_test
async def test_with_nobody_at_the_laptop_a_bot_plays_for_a_phone_until_it_is_back(impatient):
    async with Venue() as venue:
        host = await long_match(venue, BOT, BOT, BOT, OPEN)
        async with open_to_phones(host, drop_after=0) as room:
            bo = await room.walk_in("Bo")
            await bo.turn()
            await bo.socket.close()
            await until(lambda: host.matches.shown.players[3].kind == "bot")
            bo = await room.walk_in("", bo.token)
            await bo.do((await bo.hear("notice", "text"))["actions"][0]["word"])
            assert (await bo.turn())["table"]["hand"] and host.matches.shown.players[3].kind == "phone"


@async_test
async def test_a_watching_phone_sees_the_hands_after_a_deal_and_stands_in_for_a_bot():
    async with Venue() as venue:
        host = await long_match(venue, BOT, BOT, BOT, OPEN)
        async with open_to_phones(host) as room:
            bo = await room.walk_in("Bo")
            first = await bo.turn()
            cy = await room.walk_in("Cy")
            assert "stand in 1" in words(await cy.hear("step", "actions"))
            await cy.do("hands")
            await cy.hear("refused")
            await cy.send("move", turn=first["turn"]["id"], move=first["turn"]["legal"][0])
            assert (await cy.hear("refused"))["text"] == "It is not your turn."

            await bo.play(first)
            await bo.play_until(lambda step: step["sheet"])
            second = await bo.turn()
            await cy.do("hands")
            assert len((await cy.hear("reading"))["lines"]) == 4

            await cy.do("stand in 1")
            await bo.do((await bo.hear("notice", "actions"))["actions"][0]["word"])
            await bo.play(second)
            score = (await bo.play_until(lambda step: step["sheet"]))["sheet"]["score"]
            await cy.hear("buzz")
            await cy.hear("welcome", "plays")
            assert (await cy.hear("step", "table"))["table"]["score"] == score


@async_test
async def test_a_host_that_restarts_has_the_same_link_seats_and_queue():
    async with Venue() as venue:
        host = await long_match(venue, BOT, BOT, BOT, OPEN)
        async with open_to_phones(host) as room:
            link, bo = room.phones.invitation.url, await room.walk_in("Bo")
            before, cy = await bo.turn(), await room.walk_in("Cy")
            room.phones.admission.asks_first = True
            await crash(host)
        async with open_to_phones(await venue.resume(None, attended=True)) as room:
            assert room.phones.invitation.url == link and room.phones.admission.asks_first
            assert (await (await room.walk_in("", bo.token)).turn())["turn"] == before["turn"]
            assert (await (await room.walk_in("", cy.token)).room())["queue"] == ["Cy"]


@async_test
async def test_nothing_is_served_until_the_host_seats_a_phone():
    async with Venue() as venue:
        host = await venue.host(Player("human", "Asha"), attended=True)
        pages = venue.closing(RoomPages(host, Namespace(network=LOOPBACK, json=False, drop_after=None)))
        await pages.open()
        assert pages._served is None
        host.enter([Player("phone", "Bo")], seat=1)
        await until(lambda: pages._served)
        assert pages.invitation is None and len(pages._served.own_links) == 1


@pytest.mark.parametrize(("playing", "goodbye"), [(True, Goodbye.AWAY), (False, Goodbye.MATCH_OVER)])
@async_test
async def test_an_onlookers_page_keeps_calling_only_if_the_room_can_be_resumed(playing, goodbye):
    async with Venue() as venue:
        host = await long_match(venue, BOT, BOT, BOT, OPEN)
        async with open_to_phones(host) as room:
            cy = await room.walk_in("Cy", watch=True)
            if playing:
                await (await room.walk_in("Bo")).turn()
            await host.close()
            await room.phones.close()
            assert await cy.goodbye() == goodbye
            statuses = [message["status"] for _, message in cy.traffic if message["type"] == "room"]
            assert (statuses[-1] == "The room has closed.") is not playing


@async_test
async def test_a_phone_comes_in_through_a_guests_laptop_which_then_holds_its_cards():
    async with Venue() as venue:
        host = await long_match(venue, auto_player("Asha"), OPEN, BOT, OPEN)
        guest = await venue.join(host, "Bo", waits=True)
        async with open_to_phones(guest) as room:
            di = await room.walk_in("Di")
            (match,) = await begin(host)
            assert (await di.hear("welcome"))["plays"] and list(match.players) == [0, 2]


@async_test
async def test_one_laptop_serves_the_phones_of_two_tables_and_each_hears_only_its_own():
    async with Venue() as venue:
        host = await long_match(venue, OPEN, tables=2)
        async with open_to_phones(host) as room:
            phones = [await room.walk_in(name) for name in "ABCDEFGH"]
            tables = [(await phone.hear("welcome", "plays"))["id"] for phone in phones]
            assert tables == [
                fixture.charter.fingerprint for fixture in host.state.under_way for _ in range(4)
            ]


@async_test
async def test_whoever_takes_over_a_room_of_phones_shows_a_code_for_them():
    async with Venue() as venue:
        host = await venue.host(Player("human", "Asha"), attended=True)
        guest = await venue.join(host, Player("human", "Bo"), attended=True, waits=True)
        pages = venue.closing(RoomPages(guest, Namespace(network=LOOPBACK, drop_after=None)))
        await pages.open()
        async with open_to_phones(host):
            await host.close()
        await until(lambda: pages.invitation)


@async_test
async def test_a_televisions_link_outlives_resume():
    async with Venue() as venue:
        room, links = await venue.join(await venue.host(attended=True), "Zed", plays=False), set()
        for asked in ({"page": True}, {}):
            pages = RoomPages(room, Namespace(network=LOOPBACK, **asked))
            await pages.open()
            links.add(pages.invitation.url)
            await crash(room)
            await pages.close()
            room = await venue.resume("Zed")
        assert len(links) == 1


@async_test
async def test_neither_a_move_nor_a_phone_that_wakes_redraws_the_room_for_every_other_phone():
    async with Venue() as venue:
        host = await long_match(venue, OPEN, BOT, BOT, BOT)
        async with open_to_phones(host) as room:
            bo, redraws = await room.walk_in("Bo"), []
            await bo.play_until(lambda step: step["turn"] and step["table"]["lastTrick"])
            host.subscribe(lambda: redraws.append(host.state))
            bo = await room.walk_in("", bo.token)
            for _ in range(4):
                await bo.play(await bo.turn())
            assert redraws == []
