import asyncio

import pytest

from cli.words.absence import GO
from p2p.device.events import OtherTable, Questions, Waiting
from p2p.engine import GAMES, choose_rules
from p2p.table.events import Dropped, Returned, Said
from tests.cli.phone.room import NAMES, laptop, new_match, story
from tests.cli.phone.secrecy import early_cards
from tests.solo import resume_here

PRESETS = [(game.name, preset.name) for game in GAMES for preset in game.presets]


def must_follow(step):
    turn = step["turn"]
    return turn and not turn["options"] and len(turn["legal"]) < len(step["table"]["hand"])


@pytest.mark.parametrize(("game", "preset"), PRESETS)
@story
async def test_three_phones_play_a_deal_and_none_is_sent_anothers_card(game, preset):
    async def play(handset):
        sheet = (await handset.play_until(lambda step: step["sheet"]))["sheet"]
        await handset.hear("verified")
        return sheet

    async with laptop(new_match(choose_rules(game, preset), phones=(1, 2, 3))) as room:
        handsets = {seat: await room.sit(seat) for seat in (1, 2, 3)}
        bo, cy, di = await asyncio.gather(*map(play, handsets.values()))
    assert bo["score"] == di["score"] == cy["score"][::-1]
    assert [sum(line["points"][side] for line in bo["lines"]) for side in (0, 1)] == bo["score"]
    for seat, handset in handsets.items():
        assert early_cards(handset.traffic, room.match.record, seat) == set()
    cys_last = [message["move"] for _, message in handsets[2].traffic if message["type"] == "move"][-1]
    with_a_leak = [("heard", {"text": cys_last}), *handsets[1].traffic]
    assert early_cards(with_a_leak, room.match.record, 1) == {cys_last}


@pytest.mark.parametrize(("preset", "clockwise"), [("sundial", "Bo Cy Di Asha"), ("hokm", "Bo Asha Di Cy")])
@story
async def test_the_guest_sits_at_the_bottom_and_play_goes_the_presets_way(preset, clockwise):
    async with laptop(new_match(choose_rules("court-piece", preset)), running=False) as room:
        welcome = await (await room.call()).hear("welcome")
    assert [player["name"] for player in welcome["players"]] == clockwise.split()


@story
async def test_a_refused_card_is_explained_and_the_turn_stays_open():
    async with laptop() as room:
        handset = await room.sit()
        step = await handset.play_until(must_follow)
        await handset.play(step, min(set(step["table"]["hand"]) - set(step["turn"]["legal"])))
        assert "so you must play one" in (await handset.hear("refused"))["text"]
        await handset.play(step)
        assert (await handset.hear("step"))["table"]["places"][0]["card"] == step["turn"]["legal"][0]


@story
async def test_a_late_second_tap_does_not_answer_the_next_question():
    async with laptop() as room:
        handset = await room.sit()
        await handset.play(first := await handset.turn())
        second = await handset.turn()
        await handset.play(first, second["turn"]["legal"][0])
        assert (await handset.hear("refused"))["text"] == "It is not your turn."
        assert await (await room.sit(token=handset.token)).turn() == second


@story
async def test_a_request_that_comes_again_gets_the_same_answer_and_is_not_done_twice():
    async with laptop() as room:
        first = await room.sit()
        turn = (await first.turn())["turn"]
        for handset in (first, None):
            handset = handset or await room.sit(token=first.token)
            await handset.send("say", id="talk", text="Once")
            await handset.send("move", id="move", turn=turn["id"], move=turn["legal"][0])
            assert [(await handset.hear("accepted"))["id"] for _ in range(2)] == ["talk", "move"]
        await handset.send("say", text="Enough")
        while (await handset.hear("said"))["text"] != "Enough":
            pass
        inside = await (await room.call(token=first.token)).hear("inside")
        assert [said["text"] for said in inside["talk"]] == ["Once", "Enough"]


@story
async def test_a_hint_is_a_legal_move_and_only_where_hints_are_allowed():
    async with laptop() as room:
        handset = await room.sit()
        step = await handset.turn()
        await handset.do("hint")
        assert (await handset.hear("hint"))["move"] in step["turn"]["legal"]
        room.match.hints = False
        await handset.send("do", word="hint")
        assert (await handset.hear("refused"))["text"].startswith("Hints are off at this table.")


@story
async def test_talk_reaches_the_table_as_plain_text_and_is_rationed():
    async with laptop() as room:
        handset, events = await room.sit(), []
        room.match.subscribe(events.append)
        await handset.send("say", text="Well\x1b[2J played\u202e!")
        assert (await handset.hear("said"))["text"] == "Well played!"
        assert Said(NAMES.index("Bo"), "Well played!") in events
        for _ in range(20):
            await handset.send("say", text="Again!")
        assert "not sent" in (await handset.hear("refused"))["text"]
        inside = await (await room.call(token=handset.token)).hear("inside")
        assert (inside["talk"][0]["name"], inside["talk"][0]["text"]) == ("Bo", "Well played!")


@story
async def test_a_name_plate_says_bot_for_as_long_as_one_stands_in():
    async def cys_plate_after(event, words):
        room.match._feed.post(event)  # in place of a vote, which would need more devices
        while words not in " ".join((step := await handset.hear("step"))["says"]):
            pass
        return step["table"]["places"][1]["tag"]

    async with laptop(new_match(phones=(1, 2))) as room:
        handset = await room.sit()
        while not (await handset.hear("step", "table"))["table"]["hand"]:
            pass
        assert await cys_plate_after(Dropped(1, (2,), by=(0,)), "without Cy") == "bot"
        assert await cys_plate_after(Returned(1, (2,)), "Cy is back") == "phone"


@story
async def test_scores_has_every_earlier_deal_after_resume():
    async with laptop() as room:
        handset = await room.sit()
        sheet = (await handset.play_until(lambda step: step["sheet"]))["sheet"]
        await handset.turn()
    async with laptop(resume_here()) as room:
        (kept,) = (await (await room.call(token=handset.token)).hear("welcome"))["sheets"]
    assert "verified" in kept["verdict"] and kept | {"verdict": ""} == sheet | {"verdict": ""}


@story
async def test_a_guest_is_told_what_holds_the_table_up_for_just_as_long_as_it_does():
    async def notice_after(event):
        room.match._feed._tell(event)  # in place of other devices
        return await handset.hear("notice")

    async with laptop(running=False) as room:
        handset = await room.sit()
        await handset.hear("notice")
        assert "Cy" in (await notice_after(Waiting((2,))))["text"]
        assert (await notice_after(Waiting(())))["text"] == ""
        asked = await notice_after(Questions(OtherTable(next(iter(GO)), (0, 2), 2, (1, 0), (0, 0), ())))
        assert [action["word"] for action in asked["actions"]] == ["yes", "no"]
        assert (await notice_after(Questions()))["text"] == ""


@story
async def test_a_deals_last_trick_and_its_review_can_be_had_during_the_next():
    async with laptop() as room:
        handset = await room.sit()
        scored = await handset.play_until(lambda step: step["sheet"])
        table = (await handset.turn())["table"]
        assert (table["deal"], table["lastTrickOf"], table["lastTrick"]) == (
            2,
            1,
            scored["table"]["lastTrick"],
        )
        await handset.do(scored["sheet"]["review"]["word"])
        assert (await handset.hear("reading"))["title"] == "Review of deal 1"


@story
async def test_a_phone_cannot_do_what_is_for_the_laptop():
    async with laptop() as room:
        handset = await room.sit()
        await handset.turn()
        room.match._feed._tell(Waiting((2,)))  # in place of other devices
        for word in ("forfeit", "quit"):
            await handset.do(word)
            assert (await handset.hear("refused"))["text"] == "That can no longer be done."
