"""Screens at one table over loopback: the lobbies, talk, a missing player and the vote."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from cli import screen
from cli.commands.common.front_end import Attended
from cli.failure import Failure
from p2p.device import start
from p2p.device.hosting import HostLobby
from p2p.device.joining import GuestLobby
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.net.code import parse_invitation
from p2p.net.link import Refused
from tests.cli.players import LOOPBACK, at_table, story
from tests.cli.terminal import showing


@asynccontextmanager
async def lobbies(rules, guests):
    async with AsyncExitStack() as closing:
        host = await HostLobby.open(
            rules, [Player("human", "Asha"), *[Player("open", "open")] * 3], LOOPBACK, 0
        )
        closing.push_async_callback(host.close)
        address, code = parse_invitation(host.link)
        found = [await GuestLobby.find(LOOPBACK, code, address) for _ in range(guests)]
        for guest in found:
            closing.push_async_callback(guest.close)
        yield host, *found


@story
async def test_a_guest_reads_what_differs_before_sitting_and_the_host_arranges_the_table():
    brought = [Player("human", "Bo"), Player("phone", "Cy")]
    async with (
        lobbies(choose_rules("tournament", switches={"target": 7}), 1) as (host, guest),
        showing(Attended(screen).host_lobby(host)) as asha,
        showing(Attended(screen).guest_lobby(guest, brought, None)) as bo,
    ):
        await asha.sees(f"fourhand join {host.code} ")
        assert f"fourhand join {host.link}" in asha.text
        await bo.sees("Before you sit down")
        assert all(
            f"- {change}" in bo.text for change in ("first to 7", "Game is worth 2", "no undertrumping")
        )
        assert "Team A: Asha and an open seat Team B: two open seats" in bo.prose
        assert "Bo" not in [place.name for place in host.plan.seats]

        await bo.choose("Sit down")
        await asha.sees("Cy team B, seat 3, phone")
        await bo.sees("Team B: Bo and Cy (phone)")
        assert all("serves a phone knows that seat's cards" in each.prose for each in (asha, bo))

        await asha.choose("Bo")
        await asha.choose("Swap with seat 2")
        await bo.sees("Team A: Asha and Bo")
        await asha.choose("Hints")
        await bo.sees("Hints are on")
        await asha.choose("Start now")
        matches = [await asha.outcome(), await bo.outcome()]
        await asyncio.gather(*(match.close() for match in matches))
    assert [match.names for match in matches] == [("Asha", "Bot 1", "Bo", "Cy")] * 2


@story
async def test_the_host_removes_a_stranger_and_is_asked_before_sending_guests_away():
    async with (
        lobbies(choose_rules(), 1) as (host, guest),
        showing(Attended(screen).host_lobby(host)) as asha,
    ):
        await guest.sit([Player("human", "Mallory")])
        await asha.sees("Mallory")
        asha.press("escape")
        await asha.choose("Keep it open")
        await asha.sees("Your table is open")
        await asha.choose("Mallory")
        await asha.choose("Remove")
        with pytest.raises(Refused):
            await guest.match()
        await asha.loses("Mallory")
        asha.press("escape")
        with pytest.raises(Failure, match="You closed the table"):
            await asha.outcome()


@story
async def test_a_missing_player_is_named_voted_out_and_asks_for_the_seat_back():
    async with lobbies(choose_rules(), 2) as (host, *guests):
        for seat, (guest, name) in enumerate(zip(guests, ("Bo", "Cy"), strict=True), start=1):
            await guest.sit([Player("human", name)], seat)
        async with showing(Attended(screen).host_lobby(host)) as lobby:
            await lobby.sees("with 1 bot;")
            await lobby.choose("Start now")
            matches = [await lobby.outcome(), *[await guest.match() for guest in guests]]
        async with at_table(matches[0]) as asha, at_table(matches[1]) as bo:
            await asha.sees("Waiting for everyone to sit down")
            async with at_table(matches[2]) as cy:
                await cy.sees("deal 1")
                await cy.sees("Asha and Bot 3 share a computer")
                bo.press("m", "salaam <b>", "enter")
                await asha.sees("Bo: “salaam <b>”")
                await cy.sees("Bo: “salaam <b>”")
                assert "hint" not in cy.text and "…" not in cy.line_with("deal 1")

            await asha.sees("Cy has gone quiet")
            await bo.sees("Cy has gone quiet")
            asha.press("g")
            await bo.sees("A vote: go on without Cy, dealing this hand again?")
            bo.press("y")
            await asha.sees("You and Bo voted to go on without Cy")

            match, *_ = await start.resume(None, LOOPBACK, name="Cy")
            async with at_table(match) as cy:
                await cy.sees("Asha and Bo went on without you")
                cy.click("take your seat back")
                await cy.sees("and then the seat is yours", "You are back at the table")
