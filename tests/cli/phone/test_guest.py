import asyncio

import pytest

from cli.words.absence import GO
from p2p.device.events import OtherTable, Questions, Waiting
from p2p.engine import GAMES, choose_rules
from p2p.table.events import Dropped, Returned, Said
from tests.cli.phone.fake_phones import NAMES, async_test, laptop, new_match
from tests.cli.phone.secrecy import early_cards
from tests.solo import resume_here

PRESETS = [(game.name, preset.name) for game in GAMES for preset in game.presets]


def must_follow(step):
    turn = step["turn"]
    return turn and not turn["options"] and len(turn["legal"]) < len(step["table"]["hand"])


@pytest.mark.parametrize(("game", "preset"), PRESETS)
@async_test
async def test_three_phones_play_a_deal_and_none_is_sent_anothers_card(game, preset):
    async def play(fake_phone):
        sheet = (await fake_phone.play_until(lambda step: step["sheet"]))["sheet"]
        await fake_phone.hear("verified")
        return sheet

    async with laptop(new_match(choose_rules(game, preset), phones=(1, 2, 3))) as room:
        fake_phones = {seat: await room.sit(seat) for seat in (1, 2, 3)}
        bo, cy, di = await asyncio.gather(*map(play, fake_phones.values()))
    assert bo["score"] == di["score"] == cy["score"][::-1]
    assert [sum(line["points"][side] for line in bo["lines"]) for side in (0, 1)] == bo["score"]
    for seat, fake_phone in fake_phones.items():
        assert early_cards(fake_phone.traffic, room.match.record, seat) == set()
    cys_last = [message["move"] for _, message in fake_phones[2].traffic if message["type"] == "move"][-1]
    with_a_leak = [("heard", {"text": cys_last}), *fake_phones[1].traffic]
    assert early_cards(with_a_leak, room.match.record, 1) == {cys_last}


@pytest.mark.parametrize(("preset", "clockwise"), [("sundial", "Bo Cy Di Asha"), ("hokm", "Bo Asha Di Cy")])
@async_test
async def test_the_guest_sits_at_the_bottom_and_play_goes_the_presets_way(preset, clockwise):
    async with laptop(new_match(choose_rules("court-piece", preset)), running=False) as room:
        welcome = await (await room.call()).hear("welcome")
    assert [player["name"] for player in welcome["players"]] == clockwise.split()


@async_test
async def test_a_refused_card_is_explained_and_the_turn_stays_open():
    async with laptop() as room:
        fake_phone = await room.sit()
        step = await fake_phone.play_until(must_follow)
        await fake_phone.play(step, min(set(step["table"]["hand"]) - set(step["turn"]["legal"])))
        assert "so you must play one" in (await fake_phone.hear("refused"))["text"]
        await fake_phone.play(step)
        assert (await fake_phone.hear("step"))["table"]["places"][0]["card"] == step["turn"]["legal"][0]


@async_test
async def test_a_late_second_tap_does_not_answer_the_next_question():
    async with laptop() as room:
        fake_phone = await room.sit()
        await fake_phone.play(first := await fake_phone.turn())
        second = await fake_phone.turn()
        await fake_phone.play(first, second["turn"]["legal"][0])
        assert (await fake_phone.hear("refused"))["text"] == "It is not your turn."
        assert await (await room.sit(token=fake_phone.token)).turn() == second


@async_test
async def test_a_request_that_comes_again_gets_the_same_answer_and_is_not_done_twice():
    async with laptop() as room:
        first = await room.sit()
        turn = (await first.turn())["turn"]
        for fake_phone in (first, None):
            fake_phone = fake_phone or await room.sit(token=first.token)
            await fake_phone.send("say", id="talk", text="Once")
            await fake_phone.send("move", id="move", turn=turn["id"], move=turn["legal"][0])
            assert [(await fake_phone.hear("accepted"))["id"] for _ in range(2)] == ["talk", "move"]
        await fake_phone.send("say", text="Enough")
        while (await fake_phone.hear("said"))["text"] != "Enough":
            pass
        inside = await (await room.call(token=first.token)).hear("inside")
        assert [said["text"] for said in inside["talk"]] == ["Once", "Enough"]


@async_test
async def test_a_hint_is_a_legal_move_and_only_where_hints_are_allowed():
    async with laptop() as room:
        fake_phone = await room.sit()
        step = await fake_phone.turn()
        await fake_phone.do("hint")
        assert (await fake_phone.hear("hint"))["move"] in step["turn"]["legal"]
        room.match.hints = False
        await fake_phone.send("do", word="hint")
        assert (await fake_phone.hear("refused"))["text"].startswith("Hints are off at this table.")


@async_test
async def test_talk_reaches_the_table_as_plain_text_and_is_rationed():
    async with laptop() as room:
        fake_phone, events = await room.sit(), []
        room.match.subscribe(events.append)
        await fake_phone.send("say", text="Well\x1b[2J played\u202e!")
        assert (await fake_phone.hear("said"))["text"] == "Well played!"
        assert Said(NAMES.index("Bo"), "Well played!") in events
        for _ in range(20):
            await fake_phone.send("say", text="Again!")
        assert "not sent" in (await fake_phone.hear("refused"))["text"]
        inside = await (await room.call(token=fake_phone.token)).hear("inside")
        assert (inside["talk"][0]["name"], inside["talk"][0]["text"]) == ("Bo", "Well played!")


@async_test
async def test_a_name_plate_says_bot_for_as_long_as_one_stands_in():
    async def cys_plate_after(event, words):
        room.match._feed.post(event)  # in place of a vote, which would need more devices
        while words not in " ".join((step := await fake_phone.hear("step"))["says"]):
            pass
        return step["table"]["places"][1]["tag"]

    async with laptop(new_match(phones=(1, 2))) as room:
        fake_phone = await room.sit()
        while not (await fake_phone.hear("step", "table"))["table"]["hand"]:
            pass
        assert await cys_plate_after(Dropped(1, (2,), by=(0,)), "without Cy") == "bot"
        assert await cys_plate_after(Returned(1, (2,)), "Cy is back") == "phone"


@async_test
async def test_scores_has_every_earlier_deal_after_resume():
    async with laptop() as room:
        fake_phone = await room.sit()
        sheet = (await fake_phone.play_until(lambda step: step["sheet"]))["sheet"]
        await fake_phone.turn()
    async with laptop(resume_here()) as room:
        (kept,) = (await (await room.call(token=fake_phone.token)).hear("welcome"))["sheets"]
    assert "verified" in kept["verdict"] and kept | {"verdict": ""} == sheet | {"verdict": ""}


@async_test
async def test_a_guest_is_told_what_holds_the_table_up_for_just_as_long_as_it_does():
    async def notice_after(event):
        room.match._feed._tell(event)  # in place of other devices
        return await fake_phone.hear("notice")

    async with laptop(running=False) as room:
        fake_phone = await room.sit()
        await fake_phone.hear("notice")
        assert "Cy" in (await notice_after(Waiting((2,))))["text"]
        assert (await notice_after(Waiting(())))["text"] == ""
        asked = await notice_after(Questions(OtherTable(next(iter(GO)), (0, 2), 2, (1, 0), (0, 0), ())))
        assert [action["word"] for action in asked["actions"]] == ["yes", "no"]
        assert (await notice_after(Questions()))["text"] == ""


@async_test
async def test_a_deals_last_trick_and_its_review_can_be_had_during_the_next():
    async with laptop() as room:
        fake_phone = await room.sit()
        scored = await fake_phone.play_until(lambda step: step["sheet"])
        table = (await fake_phone.turn())["table"]
        assert (table["deal"], table["lastTrickOf"], table["lastTrick"]) == (
            2,
            1,
            scored["table"]["lastTrick"],
        )
        await fake_phone.do(scored["sheet"]["review"]["word"])
        assert (await fake_phone.hear("reading"))["title"] == "Review of deal 1"


@async_test
async def test_a_phone_cannot_do_what_is_for_the_laptop():
    async with laptop() as room:
        fake_phone = await room.sit()
        await fake_phone.turn()
        room.match._feed._tell(Waiting((2,)))  # in place of other devices
        for word in ("forfeit", "quit"):
            await fake_phone.do(word)
            assert (await fake_phone.hear("refused"))["text"] == "That can no longer be done."
