import asyncio
import json
import socket
from pathlib import Path
from urllib.parse import urlsplit

import segno

from cli.commands.common.deal_file import read_deals
from cli.phone.page_socket import Goodbye
from cli.screen.phone_box import qr_code
from cli.session.open_match import OpenMatch
from cli.session.picture import Picture
from cli.words.voice import Voice
from p2p.device.players import Player
from p2p.engine import DECK, choose_rules
from p2p.table.events import MatchOver
from tests.cli.phone.fake_phones import async_test, laptop, new_match, open_to_phones
from tests.room.venue import BOT, Venue
from tests.solo import resume_here

ONE_SHORT_HAND = choose_rules("court-piece", "hokm", {"target": 1})


def alerts_at_the_laptop(room):
    picture = room.phones.add_to(Picture(room.match.rules, Voice(room.match.names), ()))
    return [alert.text for alert in picture.alerts]


@async_test
async def test_looking_at_a_link_claims_nothing_and_the_first_to_sit_down_keeps_the_seat():
    async with laptop(running=False) as room:
        assert (await room.web.get(room.phones.links[1])).status == 200
        preview = await room.call(sit=False)
        assert (await preview.hear("door"))["teams"] == (
            "You play as Bo, with Di (bot), against Cy (bot) and Asha (bot)."
        )
        assert await preview.goodbye() == Goodbye.NOT_SEATED
        assert room.phones.awaited(1)

        await room.sit()
        late = await room.call(token=preview.token)
        assert await late.goodbye() == Goodbye.SEAT_TAKEN
        assert [way for way, _ in late.traffic] == ["sent"]
        assert room.phones.connected(1) and not room.phones.awaited(1)


@async_test
async def test_a_phone_cannot_use_its_claim_on_another_seat():
    async with laptop(new_match(phones=(1, 2)), running=False) as room:
        bo, _ = await room.sit(1), await room.sit(2)
        assert await (await room.call(2, bo.token)).goodbye() == Goodbye.SEAT_TAKEN


@async_test
async def test_a_second_tab_takes_over_from_the_first():
    async with laptop(running=False) as room:
        first = await room.sit()
        await room.sit(token=first.token)
        assert await first.goodbye() == Goodbye.OPENED_ELSEWHERE
        assert room.phones.connected(1)


@async_test
async def test_a_phone_that_is_away_at_its_turn_is_awaited_and_a_new_link_passes_the_hand_on():
    async with laptop() as room:
        old_link, leaver = room.phones.links[1], await room.sit()
        before = await leaver.turn()
        await leaver.socket.close()
        while not room.phones.awaited(1):
            await asyncio.sleep(0.01)
        assert alerts_at_the_laptop(room) == ["Waiting for Bo, whose phone has gone quiet."]
        room.phones.new_link(1)
        assert alerts_at_the_laptop(room) == ["Waiting for Bo to open the link on a phone."]
        assert (await room.web.get(old_link)).status == 404
        assert await (await room.sit()).turn() == before


@async_test
async def test_a_new_link_shuts_out_the_phone_that_is_sitting():
    async with laptop(running=False) as room:
        fake_phone = await room.sit()
        room.phones.new_link(1)
        assert await fake_phone.goodbye() == Goodbye.LINK_WITHDRAWN


@async_test
async def test_a_seat_given_to_a_bot_loses_its_link_and_the_match_goes_on():
    async with laptop(new_match(ONE_SHORT_HAND)) as room:
        link, fake_phone, over = room.phones.links[1], await room.sit(), asyncio.Event()
        room.match.subscribe(lambda event: isinstance(event, MatchOver) and over.set())
        await fake_phone.turn()
        room.phones.give_to_bot(1)
        assert await fake_phone.goodbye() == Goodbye.LINK_WITHDRAWN
        assert room.phones.links == {} and (await room.web.get(link)).status == 404
        await over.wait()


@async_test
async def test_after_resume_the_same_phone_has_the_same_link_and_hand():
    async with laptop() as room:
        links, fake_phone = room.phones.links, await room.sit()
        before = await fake_phone.play_until(lambda step: step["turn"] and step["table"]["lastTrick"])
    async with laptop(resume_here()) as room:
        assert room.phones.links == links
        assert await (await room.call()).goodbye() == Goodbye.SEAT_TAKEN
        assert await (await room.sit(token=fake_phone.token)).turn() == before


@async_test
async def test_if_the_port_has_been_taken_resume_makes_new_links():
    async with laptop() as room:
        old = urlsplit(room.phones.links[1])
        hand = (await (await room.sit()).turn())["table"]["hand"]
    with socket.create_server((old.hostname, old.port)):
        async with laptop(resume_here()) as room:
            assert urlsplit(room.phones.links[1]).path != old.path
            assert (await (await room.sit()).turn())["table"]["hand"] == hand


@async_test
async def test_the_next_match_keeps_the_phone_in_its_seat():
    async with Venue() as venue:
        host = await venue.host(BOT, Player("phone", "Bo"), BOT, BOT, rules=ONE_SHORT_HAND, networked=False)
        async with open_to_phones(host) as room:
            (link,) = room.phones.own_links.values()
            fake_phone = await room.dial(link.url)
            await fake_phone.send("hello", token=fake_phone.token, sit=True)
            first = await fake_phone.hear("welcome")
            await fake_phone.play_until(lambda step: step["ending"])
            assert (await fake_phone.hear("welcome"))["id"] != first["id"]
            assert (await fake_phone.turn())["table"]["score"] == [0, 0]
            assert room.phones.links_at(host.matches.shown) == {1: link.url}


@async_test
async def test_when_the_laptop_leaves_a_page_keeps_calling_only_if_there_is_more_to_play(tmp_path):
    async with laptop() as room:
        fake_phone = await room.sit()
        await room.phones.close()
        assert await fake_phone.goodbye() == Goodbye.AWAY

    file = tmp_path / "deal.json"
    file.write_text(json.dumps({"game": "court-piece", "dealer": 0, "deck": DECK}))
    players = [Player("phone", "Bo") if seat == 1 else Player("bot", "Bot", "random") for seat in range(4)]
    async with laptop(OpenMatch(next(iter(read_deals(str(file)))), players)) as room:
        fake_phone = await room.sit()
        await fake_phone.play_until(lambda step: step["sheet"])
        await room.phones.close()
        assert await fake_phone.goodbye() == Goodbye.MATCH_OVER


@async_test
async def test_the_qr_code_holds_the_link_and_fits_a_small_terminal():
    async with laptop(running=False) as room:
        rows = qr_code(link := room.phones.links[1])
    dark = [[int(block not in lit) for block in row[2:-2]] for row in rows for lit in ("█▀", "█▄")]
    modules = [list(row) for row in segno.make_qr(link, error="L").matrix]
    assert dark[2 : 2 + len(modules)] == modules
    assert len(rows) <= 17


@async_test
async def test_an_unattended_laptop_keeps_the_result_for_a_phone_that_is_briefly_away(capsys):
    async with laptop(new_match(ONE_SHORT_HAND), attended=False) as room:
        fake_phone = await room.sit()
        await fake_phone.play_until(lambda step: step["sheet"])
        await fake_phone.socket.close()
        while not room.phones._list.guests[1].finished:
            await asyncio.sleep(0.01)
        closing = asyncio.create_task(room.phones.close())
        while "Bo's phone" not in capsys.readouterr().err:
            await asyncio.sleep(0.01)
        back = await room.sit(token=fake_phone.token)
        assert "win the match" in (await back.hear("step"))["ending"]["text"]
        assert await back.goodbye() == Goodbye.MATCH_OVER
        await closing


@async_test
async def test_links_that_version_1_stored_still_open_their_seats():
    async with laptop(new_match(phones=(1, 3)), running=False) as room:
        port = urlsplit(room.phones.links[1]).port
    sample = json.loads((Path(__file__).parents[2] / "samples" / "phones.json").read_bytes())
    (room.match.private / "phones.json").write_text(
        json.dumps(sample | {"address": "127.0.0.1", "port": port})
    )
    async with laptop(resume_here()) as room:
        assert room.phones.links[1] == f"http://127.0.0.1:{port}/k7mq2xw9hd4tcb3e"
        assert await (await room.call(1)).goodbye() == Goodbye.SEAT_TAKEN
        await room.sit(1, token="0" * 32)
        await room.sit(3)
