"""The options that play a forced card, and finish a decided hand."""

import asyncio

from cli.session.open_match import OpenMatch, WrittenDeal
from cli.settings import Settings, load_settings, settings_path
from cli.words.table import A_BOT_FINISHES
from p2p.device.players import Player
from p2p.engine import choose_rules
from tests.cli.plain.typist import piped
from tests.cli.players import at_table, known_deal, lesson_of, seated, take_turn, terminal_test
from tests.cli.session.following import following


def every_heart(players=None):
    """Asha holds all the hearts, so with them as trump she has won after seven tricks of the thirteen."""
    deck = tuple(rank + suit for rank in "23456789TJQKA" for suit in "HSDC")
    return OpenMatch(WrittenDeal(choose_rules("sundial"), 3, (0, 0), deck, ()), players or seated("Asha"))


def choosing(**options):
    return Settings(coach=False, pace="instant", **options)


async def call_hearts(asha):
    await asha.until(lambda picture: picture.turn)
    asha.session.play("trump H")


@terminal_test
async def test_a_forced_card_plays_itself_with_no_bell_and_every_choice_is_still_asked():
    async with following(known_deal("court-piece"), choosing()) as asha:
        without = await asha.play_out()
    async with following(known_deal("court-piece"), choosing(play_forced=True)) as asha:
        asked = await asha.play_out()
    choices = [picture.turn.legal for picture in without if len(picture.turn.legal) > 1]
    assert [picture.turn.legal for picture in asked] == choices and len(choices) < len(without)
    assert sum(picture.news.bell for picture in asha.pictures) == len(choices)


@terminal_test
async def test_a_shared_keyboard_is_spared_only_the_last_cards_since_any_other_would_give_a_hand_away():
    match = known_deal("court-piece", seated("Asha", "Bo", "Cy", "Di"))
    async with following(match, choosing(play_forced=True)) as four:
        asked = await four.play_out()
    assert len(asked) == 1 + 4 * 12 and any(len(picture.turn.legal) == 1 for picture in asked)


@terminal_test
async def test_in_company_a_forced_card_hesitates_and_turning_the_option_off_gives_the_turn_back(monkeypatch):
    monkeypatch.setattr("cli.session.autoplay.HESITATION", (600, 600))
    match = known_deal("court-piece", [Player("phone", "Asha"), *seated()[1:]])
    async with following(match, choosing(), seats=(0,), on_phone=True) as asha:
        asha.do("forced on")
        await call_hearts(asha)
        await asha.until(lambda picture: picture.place(3).card)
        await asyncio.sleep(0.05)
        assert asha.session.picture.turn is None and asha.session.picture.bottom.card is None
        asha.do("forced off")
        assert asha.session.picture.turn.cards == ("6D",)
    assert not load_settings().play_forced, "a guest's choice is not the laptop's"


@terminal_test
async def test_a_bot_finishes_a_decided_hand_and_says_so_meanwhile():
    async with following(every_heart(), choosing(finish_decided=True)) as asha:
        await call_hearts(asha)
        assert len(await asha.play_out()) == 7
        told = [picture for picture in asha.pictures if picture.alerts]
        assert {picture.alerts[0].text for picture in told} == {A_BOT_FINISHES}
        assert told[0].tally[0] == 7 and not asha.session.picture.alerts
        assert asha.session.picture.tally == (13, 0)


@terminal_test
async def test_without_the_option_a_decided_hand_is_offered_to_a_bot():
    async with at_table(every_heart()) as terminal:
        await terminal.sees("Call trump")
        terminal.press("h", "enter")
        for tricks in range(7):
            await terminal.until(
                lambda n=tricks: f"{n} to 0" in terminal.text and "Your turn" in terminal.text
            )
            await terminal.sees("was led", "Lead any card")
            assert "let a bot finish" not in terminal.text
            await take_turn(terminal)
        await terminal.sees("let a bot finish")
        assert "? help  Esc leave" in terminal.text, "a crowded key bar keeps these two"
        terminal.press("z")
        await terminal.sees("13 tricks to 0")


@terminal_test
async def test_the_option_takes_the_turn_in_hand_when_it_is_turned_on():
    async with at_table(known_deal("court-piece")) as terminal:
        await terminal.sees("Call trump")
        terminal.press("h", "enter")
        await terminal.sees("Enter or a click plays 6♦")
        terminal.press("o")
        await terminal.choose("Forced card")
        terminal.press("escape")
        await terminal.sees("K♦ was led")
    assert load_settings().play_forced


@terminal_test
async def test_a_lesson_asks_for_every_card():
    async with following(lesson_of("court-piece"), choosing(play_forced=True)) as asha:
        await call_hearts(asha)
        assert (await asha.until(lambda picture: picture.turn)).turn.cards == ("6D",)


def test_line_by_line_the_options_are_typed_listed_and_kept():
    said = piped(["learn", "all-fours"], ["Forced on", "finish on", "finish off", "help"]).stdout
    assert (
        "A forced card will play itself." in said and "your only legal card plays itself. It is on." in said
    )
    assert "play_forced = true\nfinish_decided = false" in settings_path().read_text(encoding="utf-8")
