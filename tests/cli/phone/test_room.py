"""One link for every phone, by handsets that speak as the page does."""

import asyncio
from argparse import Namespace

import pytest

from cli import plain, screen
from cli.commands.common.front_end import Attended
from cli.commands.common.pages import RoomPages
from cli.menus.host_lobby import HostLobby
from cli.phone import attendance
from cli.phone.line import Goodbye
from cli.screen.phone_box import qr_code
from cli.settings import Settings
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.room.evening import MAX_PEOPLE, Format
from tests.cli.phone.room import LOOPBACK, open_to_phones, story
from tests.cli.terminal import showing
from tests.room.venue import BOT, OPEN, Venue, die, until


def names(room):
    return [seat["name"] for seat in room["seats"]]


def words(room):
    return [action["word"] for action in room["actions"]]


def long_match(venue, *players, **options):
    host = venue.host(*players, **options)
    host.set_rules(choose_rules("hokm"), hints=False)
    return host


@pytest.fixture
def impatient(monkeypatch):
    for name, seconds in {"UNATTENDED": 0, "LOOK_EVERY": 0.01}.items():
        monkeypatch.setattr(attendance, name, seconds)


@story
async def test_the_host_sees_one_code_and_lets_in_turns_away_and_removes():
    async with Venue() as venue:
        host = venue.host(Player("human", "Asha"), attended=True)
        async with (
            open_to_phones(host, attended=True) as room,
            showing(Attended(screen).lobby(host, room.phones)) as asha,
        ):
            await asha.sees(link := room.phones.invitation.url)
            assert all(row in asha.text for row in qr_code(link)) and "know their cards" in asha.text

            bo = await room.knock("Bo")
            assert (await bo.hear("door"))["teams"] == "Waiting for Asha to let you in…"
            assert [person.name for person in host.evening.people] == ["Asha"]
            await asha.choose("Let in Bo")
            assert "Bo" in names(await bo.room())

            stranger = await room.knock("Bo")
            await stranger.hear("door")
            room.phones.door.turn_away("Bo")
            assert await stranger.goodbye() == Goodbye.TURNED_AWAY
            assert {message["type"] for _, message in stranger.traffic} == {"hello", "door"}

            host.remove("Bo")
            assert await bo.goodbye() == Goodbye.OUT_OF_THE_ROOM
            assert (await (await room.knock("", bo.token)).hear("door"))["asksName"]


@story
async def test_plain_prints_the_link_and_whom_it_trusts(capsys, monkeypatch):
    monkeypatch.setattr("cli.plain.menus.attended", lambda: False)
    async with Venue() as venue:
        host = venue.host(Player("human", "Asha"), attended=True)
        async with open_to_phones(host, attended=True) as room:
            lobby, printed = asyncio.create_task(plain.choose(HostLobby(Settings(), host, room.phones))), ""
            await (await room.knock("Bo")).hear("door")
            while "Let in Bo" not in (printed := printed + capsys.readouterr().out):
                await asyncio.sleep(0.01)
            assert room.phones.invitation.url in printed and "knows the phones' cards" in printed
            lobby.cancel()


@story
async def test_guests_pick_seats_queue_watch_talk_and_leave():
    async with Venue() as venue:
        host = venue.host(Player("human", "Asha"), BOT, attended=True, format=Format(best_of=3))
        async with open_to_phones(host) as room:
            bo = await room.walk_in(" Bo\x1b[2J ")
            assert (await bo.room())["series"] == "Best of 3: games 0–0."
            await bo.do("sit 3")
            await until(lambda: host.evening.seats[3] == "Bo")

            _, di = await room.walk_in("bo"), await room.walk_in("Di")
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


@story
async def test_a_full_room_says_so():
    async with Venue() as venue, open_to_phones(venue.host(attended=True)) as room:
        for number in range(MAX_PEOPLE - 1):
            await room.walk_in(f"Guest {number}")
        assert (await (await room.knock("Late")).hear("door"))["warning"] == "The room is full."


@story
async def test_a_queued_phone_that_vanishes_is_passed_over_and_keeps_its_place(impatient):
    async with Venue() as venue:
        host = venue.host(Player("human", "Asha"), BOT, BOT, BOT, attended=True)
        async with open_to_phones(host) as room:
            bo, cy = await room.walk_in("Bo"), await room.walk_in("Cy")
            await bo.socket.close()
            await cy.room(lambda seen: seen["queue"] == ["Cy"])
            await room.walk_in("", bo.token)
            await cy.room(lambda seen: seen["queue"] == ["Bo", "Cy"])

            await cy.socket.close()
            await until(lambda: not host.evening.person("Cy").here)
            await room.walk_in("cy")
            assert host.evening.waiting == ["Bo", "cy"]


@story
async def test_with_nobody_at_the_laptop_a_bot_plays_for_a_phone_until_it_is_back(impatient):
    async with Venue() as venue:
        host = long_match(venue, BOT, BOT, BOT, OPEN)
        async with open_to_phones(host, drop_after=0) as room:
            bo = await room.walk_in("Bo")
            await bo.turn()
            await bo.socket.close()
            await until(lambda: host.match.players[3].kind == "bot")
            bo = await room.walk_in("", bo.token)
            await bo.do((await bo.hear("notice", "text"))["actions"][0]["word"])
            assert (await bo.turn())["table"]["hand"] and host.match.players[3].kind == "phone"


@story
async def test_a_watching_phone_sees_the_hands_after_a_deal_and_stands_in_for_a_bot():
    async with Venue() as venue:
        host = long_match(venue, BOT, BOT, BOT, OPEN)
        async with open_to_phones(host) as room:
            bo = await room.walk_in("Bo")
            first = await bo.turn()
            cy = await room.walk_in("Cy")
            assert "stand in 1" in words(await cy.room())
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
            await until(lambda: host.evening.stand_in and host.evening.stand_in.agreed)
            await bo.play(second)
            score = (await bo.play_until(lambda step: step["sheet"]))["sheet"]["score"]
            await cy.hear("buzz")
            await cy.hear("welcome", "plays")
            assert (await cy.hear("step", "table"))["table"]["score"] == score


@story
async def test_a_host_that_restarts_has_the_same_link_seats_and_queue():
    async with Venue() as venue:
        host = long_match(venue, BOT, BOT, BOT, OPEN)
        async with open_to_phones(host) as room:
            link, bo = room.phones.invitation.url, await room.walk_in("Bo")
            before, cy = await bo.turn(), await room.walk_in("Cy")
            await until(lambda: "Cy" in host._own.kept.evening.queue)
            await die(host)
        async with open_to_phones(await venue.resume(None)) as room:
            assert room.phones.invitation.url == link
            assert (await (await room.walk_in("", bo.token)).turn())["turn"] == before["turn"]
            assert (await (await room.walk_in("", cy.token)).room())["queue"] == ["Cy"]


@story
async def test_nothing_is_served_until_the_host_seats_a_phone():
    async with Venue() as venue:
        host = venue.host(Player("human", "Asha"), attended=True)
        pages = venue.closing(RoomPages(host, Namespace(network=LOOPBACK, json=False, drop_after=None)))
        assert await pages.serve() is None
        host.enter([Player("phone", "Bo")], 1)
        phones = await pages.serve()
        assert phones.invitation is None and len(phones.own_links) == 1


@pytest.mark.parametrize(("playing", "goodbye"), [(True, Goodbye.AWAY), (False, Goodbye.MATCH_OVER)])
@story
async def test_an_onlookers_page_keeps_calling_only_if_the_room_can_be_resumed(playing, goodbye):
    async with Venue() as venue:
        host = long_match(venue, BOT, BOT, BOT, OPEN)
        async with open_to_phones(host) as room:
            cy = await room.walk_in("Cy", watch=True)
            if playing:
                await (await room.walk_in("Bo")).turn()
            await host.close()
            host.dead = True
            await room.phones.close()
            assert await cy.goodbye() == goodbye
            statuses = [message["status"] for _, message in cy.traffic if message["type"] == "room"]
            assert (statuses[-1] == "The room has closed.") is not playing
