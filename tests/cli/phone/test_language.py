"""A phone that asks for the pseudo-language gets no English, while its neighbour gets nothing else."""

import asyncio
import re
from random import Random

import msgspec
import pytest

from cli.phone import language
from cli.phone.overview import overview, way_in
from p2p.device.events import BotReplaced, OtherTable, Questions, Waiting
from p2p.device.players import Player
from p2p.engine import GAMES, choose_rules
from p2p.room.state import Format, Tournament
from p2p.table.events import Dropped, Left, Reached, Returned, Seated
from p2p.text import BOT_NAMES
from tests import pseudo
from tests.cli.phone.fake_phones import NAMES, async_test, laptop, new_match, open_to_phones
from tests.cli.phone.television_page import FIRST_NAMES, social_night, tournament
from tests.room.tournaments import night
from tests.room.venue import BOT, OPEN, Venue

# The fields that the page acts on and does not show.
FOR_THE_PAGE = {
    "type",
    "id",
    "word",
    "legal",
    "move",
    "hand",
    "card",
    "kicks",
    "trump",
    "laid",
    "hidden",
    "turn",
    "ways_to_type",
    "sealed",
}
PEOPLE = "|".join({*NAMES, *FIRST_NAMES, *BOT_NAMES, "Ed", "Host", "Bot"})
# A name, a card such as K♠, and a seal's or a table's digits.
NOT_A_WORD = re.compile(rf"\b({PEOPLE})\b|[AKQJ][♠♥♦♣]|\b[0-9a-f]{{4,}}\b", re.ASCII)


def english_in(value, path=""):
    """Each text in a message that has a Latin letter, with where it is."""
    match value:
        case str() if re.search("[A-Za-z]", NOT_A_WORD.sub("", value)):
            yield f"{path}: {value}"
        case list():
            yield from (found for each in value for found in english_in(each, path))
        case dict():
            for field, inner in value.items():
                if field not in FOR_THE_PAGE or isinstance(inner, dict):
                    yield from english_in(inner, f"{path}.{field}")


def english_heard(*fake_phones):
    heard = [message for fake_phone in fake_phones for way, message in fake_phone.traffic if way == "heard"]
    return "\n".join(sorted(set(english_in(heard))))


@pytest.fixture(autouse=True)
def catalogues(tmp_path, monkeypatch):
    pseudo.install(folder := tmp_path / "locale")
    monkeypatch.setattr(language, "CATALOGUES", folder)
    monkeypatch.setenv("FOURHAND_TEST_CATALOGUES", str(folder))


def ask_for(room, languages):
    """What the browsers that call from now on say that they read."""
    room.web.headers["Accept-Language"] = languages


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ("", "en"),
        ("ur-PK,ur;q=0.9,en;q=0.8", "ur"),
        ("de, UR", "ur"),
        ("en-GB,ur;q=0.9", "en"),
        ("../../ur, *", "en"),
    ],
)
def test_a_browser_gets_the_first_language_that_there_is_a_catalogue_for(asked, code):
    assert language.preferred(asked, dict.fromkeys(["en", "ur"])) == code


@async_test
async def test_two_phones_at_one_table_hear_the_same_play_each_in_its_own_language():
    async with laptop(new_match(phones=(0, 1))) as room:
        asha = await room.sit(0)
        ask_for(room, pseudo.CODE)
        bo = await room.sit(1)
        for fake_phone in (asha, bo):
            await fake_phone.hear("step", "table")
        assert english_heard(asha) and not english_heard(bo)
        assert "Ｈｅｌｐ" in await (await room.web.get(room.phones.links[1])).text()
        assert not [*english_in(await (await room.web.get(room.phones.links[1] + "x")).text())]


@pytest.mark.parametrize("preset", [preset.name for game in GAMES for preset in game.presets])
@async_test
async def test_no_english_reaches_a_phone_in_a_match_with_its_refusals(preset):
    luck, rules = Random(preset), choose_rules(preset, None, {"target": 1})
    rules = choose_rules(preset, None, {"scoring": "points", "target": 1}) if preset == "kot" else rules
    async with laptop(new_match(rules)) as room:
        ask_for(room, pseudo.CODE)
        await (visitor := await room.call(sit=False)).hear("door")
        bo = await room.sit()
        while not (step := await bo.hear("step"))["ending"]:
            if turn := step["turn"]:
                for barred in sorted({*step["table"]["hand"], "stand"} - {*turn["legal"]})[-1:]:
                    await bo.play(step, barred)
                    await bo.hear("refused")
                await bo.send("move", turn=turn["id"], move=luck.choice(turn["legal"]))
                await bo.send("move", turn=turn["id"], move=turn["legal"][0], warned=True)
    assert english_heard(visitor, bo) == ""


@async_test
async def test_nor_in_a_hint_a_review_or_the_answer_to_whether_it_was_fair():
    async with laptop(new_match(choose_rules("hokm", None, {"target": 1}))) as room:
        ask_for(room, pseudo.CODE)
        bo = await room.sit()
        step = await bo.turn()
        await bo.do("hint")
        await bo.hear("hint")
        await bo.play(step)
        await bo.play_until(lambda step: step["ending"])
        for word in ("review 1", "fair"):
            await bo.do(word)
            await bo.hear("reading")
    assert english_heard(bo) == ""


@async_test
async def test_nor_when_players_come_and_go():
    async with laptop() as room:
        ask_for(room, pseudo.CODE)
        bo = await room.sit()
        await bo.turn()
        for event in (
            Dropped(1, (2,), by=(0, 1)),
            Returned(1, (2,)),
            Left(1, (3,)),
            Seated(2, 3, "Ed", "human"),
            Reached((0, 2)),
            BotReplaced(0, ""),
        ):
            room.match._feed.post(event)  # in place of other devices
            await bo.hear("step", "says")
        ways = "sit", "return", "watch", "accept", "merge"
        for event in (
            Waiting((2,)),
            Waiting(()),
            *(Questions(OtherTable(way, (0, 2), 2, (1, 0), (0, 0), (0,))) for way in ways),
        ):
            room.match._feed._tell(event)
            await bo.hear("notice")
    assert english_heard(bo) == ""


@async_test
async def test_nor_at_the_door_in_the_lobby_or_in_the_queue():
    async with Venue() as venue:
        host = await venue.host(Player("human", "Asha"), BOT, attended=True, format=Format(best_of=3))
        async with open_to_phones(host) as room:
            ask_for(room, pseudo.CODE)
            at_the_door = [await room.knock("")]
            inside = [await room.walk_in(name, watch=name == "Ed") for name in ("Bo", "Cy", "Di", "Ed")]
            at_the_door.append(await room.knock("Bo"))
            for fake_phone in at_the_door:
                await fake_phone.hear("door")
            for fake_phone in inside:
                await fake_phone.room(lambda seen: seen["onlookers"])
            await inside[0].do("leave")
            await inside[2].hear("buzz")
    assert english_heard(*at_the_door, *inside) == ""


@pytest.mark.parametrize("style", ["knockout", "mixer"])
@async_test
async def test_nor_in_a_tournament(style, monkeypatch):
    monkeypatch.setattr("p2p.room.host.INTERVAL", 0)
    monkeypatch.setattr("cli.phone.phones.LINGER", 0)
    async with Venue() as venue:
        rules = choose_rules("all-fours", None, {"target": 1})
        host = await venue.host(
            OPEN, rules=rules, tournament=Tournament(style, 4, 1 if style == "mixer" else None)
        )
        async with open_to_phones(host) as room:
            ask_for(room, pseudo.CODE)
            phones = [await room.walk_in(name) for name in FIRST_NAMES[:4]]
            await asyncio.gather(*(phone.play_until(lambda step: step["ending"]) for phone in phones))
            for phone in phones:
                await phone.room(lambda seen: seen["tournament"]["over"])
    assert english_heard(*phones) == ""


def test_nor_on_a_television():
    social, catalogue = social_night(FIRST_NAMES[:11], 2), pseudo.language()
    nights = [social, social.but(closed=True)]
    for style in ("knockout", "round-robin", "mixer"):
        nights += [tournament(style, FIRST_NAMES[:10], 1, decided=1), night(style, FIRST_NAMES[:8])]
    shown = [message for state in nights for message in (overview(state, 1), way_in(state))]
    sent = msgspec.to_builtins(shown, enc_hook=lambda text: text.in_language(catalogue))
    assert sorted(set(english_in(msgspec.json.decode(msgspec.json.encode(sent))))) == []


def test_nor_on_the_page_itself(fourhand, phone):
    seats = ("--seats", "easy,easy,easy,open")
    host = fourhand("host", "all-fours", *seats, "--name", "Asha", "--phones", "--port", "0", "--json")
    guest = phone(host.event("hosting")["page"], locale=pseudo.CODE)
    guest.page.locator("#name").fill("Bo")
    guest.page.locator("#sit").tap()
    guest.play_until("#hand .legal")
    while guest.has_turn():
        guest.move()
    texts = guest.page.evaluate(
        """[...document.querySelectorAll(":not(svg *, noscript)")].flatMap(each => [
            ...[...each.childNodes].map(node => node.nodeType === Node.TEXT_NODE && node.data),
            each.ariaLabel, each.placeholder, each.dataset.empty, each.dataset.awaited,
        ])"""
    )
    assert guest.page.locator("html").get_attribute("lang") == pseudo.CODE
    assert len(list(filter(None, texts))) > 100
    assert [*english_in([text.replace("fourhand", "") for text in texts if text and len(text) > 1])] == []
