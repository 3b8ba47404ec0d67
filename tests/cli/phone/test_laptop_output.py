"""Nothing that the laptop prints names a phone guest's card before it is played."""

import asyncio
import json
import re
import shutil

from cli.headless.events import print_events
from tests.cli.phone.fake_phones import async_test, laptop
from tests.cli.phone.secrecy import cards_in
from tests.solo import resume_here


def seats_with_cards(printed):
    return {event["seat"] for event in map(json.loads, printed.splitlines()) if event["event"] == "cards"}


@async_test
async def test_json_has_no_cards_for_a_phones_seat_even_once_a_bot_has_it(capsys):
    async with laptop() as room:
        print_events(room.match, {})
        await (await room.sit()).play_until(lambda step: step["turn"] and step["table"]["lastTrick"])
        room.phones.give_to_bot(1)
        while room.match._saved.players[0][1] != "bot":
            await asyncio.sleep(0.01)
    assert seats_with_cards(capsys.readouterr().out) == {0, 2, 3}
    async with laptop(resume_here(), running=False) as room:
        assert room.match.players[1].kind == "bot"
        print_events(room.match, {})
    assert seats_with_cards(capsys.readouterr().out) == {0, 2, 3}


def test_no_command_names_the_hand_in_mid_deal_even_on_a_copy_of_the_home(
    fourhand, phone, tmp_path, monkeypatch
):
    monkeypatch.setenv("FOURHAND_DEBUG", "1")
    first = fourhand("play", "--seats", "me,phone,easy,easy", "--auto", "easy", "--json")
    record = first.event("started")["record"]
    guest = phone(first.event("phone")["url"])
    guest.tap("Sit down")
    guest.play_until("#trick-cards figure")
    hand = set(guest.page.locator("#hand button").evaluate_all("all => all.map(each => each.dataset.card)"))
    assert len(hand) == 12

    printed = {}
    for way, last_words in {"--json": '"seat":3,"cards"', "--plain": "Everyone has 13"}.items():
        shutil.copytree(tmp_path / "laptop", tmp_path / way)
        copy = fourhand("resume", way, "--auto", "easy", home=way)
        printed[way] = copy.output_up_to(last_words) + copy.last_output()
    for command in (["verify", "--json"], ["verify"], ["replay", "--plain"], ["review"]):
        printed[str(command)] = fourhand(*command, record).process.communicate()[0]
    printed["play"] = first.last_output()
    printed["trace"] = (tmp_path / "laptop" / "trace.log").read_text(encoding="utf-8")
    printed = {where: re.sub("The cut: .*", "", text) for where, text in printed.items()}  # those went back
    assert len(cards_in(printed["play"])) >= 39 and len(cards_in(printed["--json"])) >= 13
    assert {where: named for where, text in printed.items() if (named := cards_in(text) & hand)} == {}
