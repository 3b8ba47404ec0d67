"""Talk during a match: reactions, and the queue's voice."""

from p2p.text import TALK_BURST
from tests.cli.players import at_table, known_deal, terminal_test
from tests.cli.screen.test_room import at_its_table, person
from tests.room.venue import BOT, Venue, begin, start


@terminal_test
async def test_the_queue_and_the_players_hear_each_other_even_if_a_bot_has_the_same_name():
    async with Venue() as venue:
        host = await venue.host(person("Asha"), target=99, attended=True)
        host.say(host.mine[0].id, "before the match")
        start(host)
        (match,) = await begin(host)
        guest = await venue.join(host, person("Mina"), waits=True, attended=True)
        await begin(guest)
        assert match.names[1] == "Mina"
        async with at_its_table(host, "Asha") as asha, at_its_table(guest, "Mina") as mina:
            await mina.sees("Kicks")
            assert "m talk" in mina.prose
            mina.press("m", "me next", "enter")
            for terminal in (asha, mina):
                await terminal.sees("Mina (watching): “me next”")
            mina.press("%")
            await asha.sees("Mina (watching): “Good luck!”")
            asha.press(")")
            await mina.sees("Asha: “Well played!”")
            assert not any("before the match" in frame for frame in asha.frames)


@terminal_test
async def test_a_reaction_past_the_limit_is_refused_where_it_is_made():
    async with Venue() as venue:
        host = await venue.host(person("Asha"), BOT, BOT, target=99)
        guest = await venue.join(host, person("Bo"))
        await begin(host, guest)
        async with at_its_table(host, "Asha") as asha, at_its_table(guest, "Bo") as bo:
            await asha.sees("Kicks")
            await bo.sees("Kicks")
            asha.press(*"(" * (TALK_BURST - 1), ".", *")" * 9)
            await bo.sees("Asha: “One moment.”")
            await asha.until(lambda: any("That was not sent." in frame for frame in asha.frames))


@terminal_test
async def test_alone_with_bots_nobody_is_offered_talk():
    async with at_table(known_deal("all-fours")) as terminal:
        await terminal.sees("Your turn")
        terminal.press(")", "v")
        await terminal.sees("So far")
        assert not any("ell played" in frame for frame in terminal.frames)
