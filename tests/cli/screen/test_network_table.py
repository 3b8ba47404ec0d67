"""Screens at one table over loopback: talk, a missing player and the vote."""

import re

from p2p.device.players import Player
from p2p.engine import choose_rules
from tests.cli.players import at_table, terminal_test
from tests.device.loopback import OPEN, LoopbackTables


@terminal_test
async def test_a_missing_player_is_named_voted_out_and_asks_for_the_seat_back():
    async with LoopbackTables() as room:
        host = await room.host(
            Player("human", "Asha"), OPEN, OPEN, Player("bot", "Bot 3", "easy"), rules=choose_rules()
        )
        matches = await room.begin(
            host, *[await room.join(host, Player("human", name)) for name in ("Bo", "Cy")]
        )
        async with at_table(matches[0]) as asha, at_table(matches[1]) as bo:
            await asha.sees("Waiting for everyone to sit down")
            async with at_table(matches[2]) as cy:
                await cy.sees("deal 1")
                bo.press("m", "salaam <b>", "enter")
                await asha.sees("Bo: “salaam <b>”")
                await cy.sees("Bo: “salaam <b>”")
                assert "hint" not in cy.text
                assert re.search(
                    r"table [-0-9a-f]{14} · shuffle sealed( [0-9a-f]{4}){3} $", cy.line_with("deal 1")
                )

            await asha.sees("Cy has gone quiet")
            await bo.sees("Cy has gone quiet")
            asha.press("g")
            await bo.sees("Go on without Cy, with a fresh deal?")
            bo.press("y")
            await asha.sees("You and Bo voted to go on without Cy")

            match = await room.resume(matches[2].record)
            async with at_table(match) as cy:
                await cy.sees("Asha and Bo went on without you")
                cy.click("take your seat back")
                await cy.sees("and then the seat is yours", "You are back at the table")
