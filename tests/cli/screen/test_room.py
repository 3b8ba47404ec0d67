"""Screens in one room over loopback: the way in, the lobbies, onlookers and standing in."""

from contextlib import asynccontextmanager

import pytest

from cli import screen
from cli.commands.common.front_end import Attended
from cli.commands.common.matches import run_match
from cli.failure import Failure
from cli.menus.doorstep import Party
from cli.session import in_room
from cli.session.in_room import InRoom
from cli.settings import remembered_name
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.room import agenda
from p2p.room.state import Format
from tests.cli.players import terminal_test
from tests.cli.terminal import showing
from tests.room.venue import (
    BOT,
    OPEN,
    Venue,
    auto_player,
    begin,
    crash,
    my_seats,
    play,
    queue,
    refusal,
    seats,
    start,
    until,
)

DRIVER = Attended(screen)


def person(name):
    return Player("human", name)


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(agenda, "NOTICE", 0)
    monkeypatch.setattr(in_room, "A_LAST_LOOK", 0)


@asynccontextmanager
async def at_its_table(room, name):
    feature = InRoom(room, room.matches.shown, room.state.named(name).tag)
    async with showing(run_match(room.matches.shown, DRIVER, [feature], feature.move_on())) as terminal:
        yield terminal


@terminal_test
async def test_a_guest_reads_the_house_rules_before_sitting_and_the_host_arranges_the_table():
    async with Venue() as venue:
        host = await venue.host(
            person("Asha"),
            attended=True,
            rules=choose_rules("tournament", switches={"target": 7, "kick-card": 2}),
        )
        guest = await venue.find(host, attended=True)
        async with showing(DRIVER.lobby(host)) as asha:
            await asha.sees(f"fourhand join {host.invitations[0]}")
            async with showing(DRIVER.come_in(guest, Party([person("Bo"), Player("phone", "Cy")]))) as bo:
                await bo.sees("Before you sit down")
                assert all(f"- {rule}" in bo.text for rule in ("first to 7", "no undertrumping"))
                assert "Team A: Asha and an open seat Team B: two open seats" in bo.prose
                assert "Bo" not in seats(host)
                await bo.choose("Sit down")
                await bo.outcome()
            async with showing(DRIVER.lobby(guest)) as bo:
                await asha.sees("Team B Cy (phone)")
                await bo.sees("serves a phone knows that seat's")
                await bo.choose("Say")
                bo.press("with you?", "enter")
                await asha.sees("Bo: “with you?”")
                await bo.choose("Team A open")
                await asha.sees("Team A Bo")

                await asha.choose("Game and rules")
                await asha.choose("Hints")
                await asha.choose("Done")
                asha.press(*["up"] * 7)
                await asha.choose("Start the match")
                await asha.sees("Waiting for Bo and Cy to be ready")
                await bo.sees("hints on")
                assert bo.text.count("Tournament All Fours") == 1 and "Hints are" not in bo.prose
                await bo.choose("Play by these rules")
                matches = [await asha.outcome(), await bo.outcome()]
    assert [(match.names, match.hints) for match in matches] == [(("Asha", "Mina", "Bo", "Cy"), True)] * 2


@terminal_test
async def test_guests_are_told_of_a_draw_for_partners():
    async with Venue() as venue:
        host = await venue.host(person("Asha"), attended=True)
        guest = await venue.join(host, person("Bo"), attended=True)
        async with showing(DRIVER.lobby(host)) as asha, showing(DRIVER.lobby(guest)) as bo:
            await asha.choose("Draw for partners")
            await bo.sees("Asha: “I drew for partners")


@terminal_test
async def test_a_guest_with_only_a_login_name_is_asked_for_a_name_once():
    async with Venue() as venue:
        host = await venue.host(person("Asha"), attended=True)
        guest = await venue.find(host, attended=True)
        async with showing(DRIVER.come_in(guest, Party([person(remembered_name())]))) as bo:
            await bo.sees("What should the others call you?")
            bo.press("Bo", "enter")
            await bo.outcome()
        await guest.admitted()
        assert "Bo" in seats(host) and remembered_name() == "Bo"


@terminal_test
async def test_the_host_removes_a_stranger_and_is_asked_before_sending_guests_away():
    async with Venue() as venue:
        host = await venue.host(person("Asha"), attended=True)
        stranger = await venue.join(host, "Mallory")
        async with showing(DRIVER.lobby(host)) as asha:
            await asha.sees("Mallory")
            asha.press("escape")
            await asha.choose("Keep it open")
            await asha.choose("Team B")
            await asha.choose("Remove")
            assert await refusal(stranger.next_match()) == "removed"
            await asha.until(lambda: "Team B Mallory" not in asha.prose)
            asha.press("escape")
            with pytest.raises(Failure, match="You closed the table"):
                await asha.outcome()


@terminal_test
async def test_the_queue_watches_sees_hands_only_afterwards_and_is_rung_to_its_seat(monkeypatch):
    monkeypatch.setattr(in_room, "A_LAST_LOOK", 600)  # its match may end before the room gives it a seat
    async with Venue() as venue:
        host = await venue.host(*map(auto_player, ["Asha", "Bo", "Cy", "Di"]), attended=True)
        guest = await venue.join(host, person("Ed"), waits=True, attended=True)
        start(host)
        match, _ = await begin(host, guest)
        async with at_its_table(guest, "Ed") as ed:
            await ed.sees("leave the queue")
            assert "all hands" not in ed.text
            await match.run()
            await ed.until(lambda: "\a" in ed.raw)
            await ed.sees("Match over")
            ed.press("enter")
            assert await ed.outcome()
        await until(lambda: my_seats(guest))
        async with showing(DRIVER.lobby(guest)) as ed:
            await ed.sees("You have a seat")
            assert all(part in ed.text for part in ("★", "Queue: ", "Won  Played"))


@terminal_test
async def test_the_table_shows_the_series_and_who_is_watching():
    async with Venue() as venue:
        host = await venue.host(*map(auto_player, ["Asha", "Bo", "Cy", "Di"]), format=Format(best_of=3))
        await play(host)
        await venue.join(host, "Zed", plays=False)
        (match,) = await begin(host)
        match.players[0] = person("Asha")
        async with at_its_table(host, "Asha") as asha:
            await asha.sees("Zed is watching")
            await asha.sees(" · games {}–{}".format(*host.state.table(1).games))
            assert sum(host.state.table(1).games) == 1
            await asha.sees("watched by")
            asha.press("e")
            await asha.sees(f"fourhand join {host.invitations[0]}")


@terminal_test
async def test_a_newcomer_asks_for_a_bots_seat_and_a_player_is_asked():
    async with Venue() as venue:
        host = await venue.host(auto_player("Asha"), BOT, BOT, BOT, target=99, attended=True)
        start(host)
        await begin(host)
        guest = await venue.join(host, person("Bo"), waits=True, attended=True)
        await begin(guest)
        async with at_its_table(host, "Asha") as asha, at_its_table(guest, "Bo") as bo:
            await bo.sees("stand in for")
            await asha.sees("Queue Bo")
            bo.press("1")
            await asha.sees("Bo asks")
            asha.press("y")
            assert await bo.outcome()
        (match,) = await begin(guest)
        await host.until(lambda: seats(host)[1] == "Bo")
        assert match.humans == (1,) and not queue(host)


@terminal_test
async def test_an_onlooker_is_told_who_is_missing_and_is_offered_no_vote():
    async with Venue() as venue:
        host = await venue.host(auto_player("Asha"), OPEN, BOT, BOT, target=99)
        guest = await venue.join(host, "Bo")
        onlooker = await venue.join(host, person("Zed"), plays=False, attended=True)
        await begin(host, guest, onlooker)
        await crash(guest)
        async with at_its_table(onlooker, "Zed") as zed:
            await zed.sees("Bo has")
            assert "vote" not in zed.prose and "go on" not in zed.prose


@terminal_test
async def test_a_guest_is_warned_before_sitting_where_one_computer_has_the_other_three_hands():
    async with Venue() as venue:
        host = await venue.host(
            person("Asha"), OPEN, Player("phone", "Cy"), Player("phone", "Di"), attended=True
        )
        guest = await venue.find(host, attended=True)
        async with showing(DRIVER.come_in(guest, Party([person("Bo")]))) as bo:
            await bo.sees("Before you sit down")
            assert "it could work out your hand" in bo.prose
            await bo.choose("Sit down")
            await bo.outcome()
        assert not guest.must_agree


@terminal_test
async def test_someone_who_comes_back_on_another_device_is_asked_and_the_host_confirms():
    async with Venue() as venue:
        host = await venue.host(person("Asha"), attended=True)
        frozen = await venue.join(host, person("Bo"), attended=True)
        guest = await venue.find(host, attended=True)
        async with showing(DRIVER.come_in(guest, Party([person("Bo")]))) as bo:
            await bo.sees("Are you the Bo who was here?")
            await bo.choose("Yes, that is me")
            await bo.outcome()
        async with showing(DRIVER.lobby(host)) as asha, showing(DRIVER.lobby(guest)) as bo:
            await bo.sees("Waiting for Asha to confirm")
            await asha.sees("A new computer says that it is Bo.")
            await asha.choose("It is the same person")
            await bo.sees("Team B Bo (you)")
        assert seats(host) == ("Asha", "Bo", None, None) and await refusal(frozen.next_match()) == "replaced"


@terminal_test
async def test_a_guest_is_offered_the_room_when_its_host_has_gone_and_then_has_the_hosts_rows(monkeypatch):
    monkeypatch.setattr("p2p.room.member.TAKE_OVER", 1)
    async with Venue() as venue:
        host = await venue.host(person("Asha"), attended=True)
        guest = await venue.join(host, person("Bo"), attended=True)
        async with showing(DRIVER.lobby(guest)) as bo:
            await crash(host)
            await bo.sees("Waiting for Asha, the host")
            await bo.choose("Take the room over")
            await bo.sees(f"fourhand join {host.code}")
            await bo.sees("Asha (away)")
            await bo.choose("Start the match")
            await bo.choose("Start without them")
            assert (await bo.outcome()).names[1] == "Bo"


@terminal_test
async def test_the_host_is_offered_another_table_when_four_are_waiting():
    async with Venue() as venue:
        host = await venue.host(*map(person, "ABCD"), attended=True)
        async with showing(DRIVER.lobby(host)) as asha:
            await venue.join(host, *"EFGH", waits=True)
            await asha.choose("Open another table")
            await asha.sees("Table 2: E and G against F and H")


@terminal_test
async def test_whoever_claims_a_name_is_offered_no_other_seat_and_is_not_announced():
    async with Venue() as venue:
        host = await venue.host(auto_player("Asha"), auto_player("Bo"), BOT, BOT, target=99, attended=True)
        start(host)
        await begin(host)
        claims = host.state.named("Bo").id
        guest = await venue.join(host, person("Bo"), waits=True, attended=True, claims=claims)
        await begin(guest)
        async with at_its_table(host, "Asha") as asha, at_its_table(guest, "Bo 2") as bo:
            await bo.sees("Waiting for Asha to confirm")
            await asha.sees("A new computer says that it is Bo.")
            assert "stand in" not in bo.text
            assert not any("is watching" in frame for frame in asha.frames)
            asha.press("/")
            await bo.sees("stand in for")
            await asha.sees("Bo 2 is watching")
