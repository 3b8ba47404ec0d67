"""A slow player is nudged before anyone is offered a vote on them."""

import asyncio

import pytest

from cli import screen as full_screen
from cli.session import nudge
from cli.session.feature import Feature
from cli.session.picture import Action, Alert
from cli.session.scene import Scene
from cli.settings import Settings
from cli.words.voice import Voice
from p2p.device.events import Waiting
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.table.presence import IDLE
from tests.cli.players import at_table, known_deal, seated, terminal_test
from tests.cli.session.following import following
from tests.cli.terminal import showing


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(nudge, "NUDGE_AFTER", 0.01)
    monkeypatch.setattr(nudge, "NOTICE", 0.01)


def test_the_nudge_comes_well_before_the_vote():
    assert 10 <= nudge.NUDGE_AFTER <= IDLE - 10


@terminal_test
async def test_at_a_network_table_it_rings_then_warns_of_the_vote_and_goes_with_the_move(impatient):
    match = known_deal("court-piece")
    match.networked = True
    async with following(match) as asha:
        warned = await asha.until(lambda picture: picture.alerts and "vote" in picture.alerts[0].text)
        assert [(p.alerts[0].text, p.news.bell) for p in asha.pictures if p.alerts] == [
            ("The table is waiting for you.", True),
            ("The table is still waiting for you, and may now vote to go on with a bot.", True),
        ]
        assert len({p.asking for p in asha.pictures if p.turn}) == 1, "it must not swallow the next key"
        asha.session.play(warned.turn.legal[0])
        assert not (await asha.until(lambda picture: picture.trump)).alerts


@terminal_test
async def test_behind_a_curtain_it_names_the_player(impatient):
    async with at_table(
        known_deal("court-piece", [*seated("Asha", "Bo")[:3], Player("phone", "Di")])
    ) as screen:
        await screen.sees("The table is waiting for Asha.")
        assert "Pass the keyboard to Asha" in screen.text


@terminal_test
async def test_a_phone_is_nudged_and_the_laptop_is_not(impatient):
    match = known_deal("court-piece", [Player("phone", "Asha"), *seated(None, "Bo")[1:]])
    async with following(match) as bo, following(match, seats=(0,), on_phone=True, runs=False) as asha:
        nudged = await asha.until(lambda picture: picture.alerts)
        assert nudged.alerts[0].text == "The table is waiting for you." and not bo.session.picture.alerts


@terminal_test
async def test_bots_wait_for_ever(impatient):
    async with following(known_deal("court-piece")) as asha:
        await asha.until(lambda picture: picture.turn)
        await asyncio.sleep(0.1)
        assert not asha.session.picture.alerts


@pytest.mark.parametrize(("answering", "shown_as"), [(True, "phone"), (False, "away")])
def test_a_seat_that_is_only_slow_is_not_marked_away(answering, shown_as):
    scene = Scene(choose_rules(), (0,)).after(Waiting((1,), answering))
    assert scene.picture(Voice(("Asha", "Bo", "Cy", "Di")), 0, (), {1: "phone"}).place(1).tag == shown_as


@terminal_test
async def test_it_is_seen_by_someone_who_is_reading_the_help(impatient):
    async with at_table(known_deal("court-piece", [*seated("Asha")[:3], Player("phone", "Di")])) as screen:
        await screen.sees("Call trump")
        screen.press("?")
        await screen.sees("╭─ Help")
        await screen.sees("The table is waiting for you.")
        assert "╭─ Help" in screen.text


@terminal_test
async def test_it_never_hides_a_question(impatient):
    class Door(Feature):
        def add_to(self, picture):
            return picture.adding([Alert("Ed is at the door.", (Action("+", "let in", "let in", print),))])

    match = known_deal("court-piece", [*seated("Asha")[:3], Player("phone", "Di")])
    async with showing(full_screen.play(match, Settings(), [Door()])) as screen:
        await screen.sees("The table is waiting for you.")
        assert "Ed is at the door." in screen.text and "+  let in" in screen.text
