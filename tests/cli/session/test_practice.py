"""Taking a move back among bots."""

import pytest

from cli.session.practice import Practice
from cli.settings import Settings
from p2p.engine import choose_rules
from p2p.table.verify import verify
from tests.cli.players import known_deal, lesson_of, seated, terminal_test
from tests.cli.session.following import following
from tests.solo import play_here, resume_here


def alone(rules="sundial", players=None):
    return play_here(choose_rules(rules), players or seated("Asha"))


async def make_a_choice(follower, after_tricks=1):
    """Play until a real choice has been made, and return the picture that asked for it."""
    while True:
        picture = await follower.until(lambda now: now.turn)
        follower.session.play(picture.turn.legal[0])
        if len(picture.turn.legal) > 1 and picture.bottom.held <= 13 - after_tricks and picture.turn.cards:
            return picture


def on_the_table(picture):
    return picture.places, picture.turn.legal, picture.trump, picture.score, picture.tally


def offered(picture):
    return [action.word for action in picture.actions]


@pytest.mark.parametrize("rules", ["sundial", "hidden-rung"])
@pytest.mark.parametrize("at_once", [True, False])
@terminal_test
async def test_a_recorded_deal_goes_on_as_practice_and_scores_nothing(rules, at_once):
    match = alone(rules)
    async with following(match, paced=True) as follower:
        before = await make_a_choice(follower)
        if not at_once:
            await follower.until(lambda now: now.turn)
        follower.do("undo")
        assert "practice" in follower.session.picture.confirming.details[0]
        follower.do("yes")
        again = await follower.until(lambda now: now.turn and not now.thinking)
        assert on_the_table(again) == on_the_table(before)
        assert "practice" in [fact.value for fact in again.facts]

        await follower.play_out()
        sheet = (await follower.until(lambda now: now.sheet and now.sheet.verified)).sheet
        assert sheet.score == (0, 0) and "practice" in sheet.headline and sheet.lines
        follower.do("go")
        fresh = await follower.until(lambda now: now.turn)
        assert fresh.deal == 2 and "practice" not in [fact.value for fact in fresh.facts]
        await follower.play_out()
        await follower.until(lambda now: now.sheet.verified)
    report = verify(match.record)
    assert report.problem is None and [deal.how for deal in report.deals[:2]] == ["practice", "played"]
    assert sum(report.deals[0].state.score) == 0 < sum(report.deals[1].state.score)


@terminal_test
async def test_thinking_better_of_it_leaves_the_deal_as_it_was():
    match = alone()
    async with following(match, paced=True) as follower:
        await make_a_choice(follower)
        follower.do("undo")
        follower.do("no")
        await follower.play_out()
    assert verify(match.record).deals[0].how == "played"


@terminal_test
async def test_an_open_deal_goes_back_choice_by_choice_with_no_question():
    async with following(known_deal("court-piece")) as follower:
        first = await follower.until(lambda now: now.turn)
        last = await make_a_choice(follower, after_tricks=2)
        choices = {now.turn.id for now in follower.pictures if now.turn and len(now.turn.legal) > 1}
        found = []
        for _ in choices:
            follower.do("undo")
            found.append(on_the_table(await follower.until(lambda now: now.turn and not now.thinking)))
        assert (found[0], found[-1]) == (on_the_table(last), on_the_table(first))
        follower.do("undo")
        assert "no choice" in follower.session.picture.refusal


@terminal_test
async def test_forced_cards_play_themselves_in_practice_too():
    async with following(
        alone(), Settings(coach=False, pace="instant", play_forced=True), paced=True
    ) as follower:
        await make_a_choice(follower)
        follower.do("undo")
        follower.do("yes")
        await follower.until(lambda now: now.turn and not now.thinking)
        assert all(len(asked.turn.legal) > 1 for asked in await follower.play_out())


@terminal_test
async def test_a_move_from_before_a_resume_can_be_taken_back():
    match = alone()
    async with following(match, paced=True) as follower:
        await make_a_choice(follower)
        left_at = await follower.until(lambda now: now.turn)
    resumed = resume_here()
    async with following(resumed) as follower:
        await follower.until(lambda now: now.turn)
        follower.do("undo")
        follower.do("yes")
        again = await follower.until(lambda now: now.turn and not now.thinking)
    assert again.bottom.held == left_at.bottom.held + 1


@terminal_test
async def test_a_deal_that_ended_meanwhile_stands():
    match, heard = alone(), []
    practice = Practice(match, 0, heard.append)
    practice.tell = lambda news: heard.append(news.lines[0])
    match.set_aside = lambda deal: None  # as if its last card had got there first
    async with following(match, paced=True) as follower:
        match.subscribe(practice.relay)
        asked = await follower.until(lambda now: now.turn)
        practice.played(heard[-1].view, asked.turn.legal[0])
        practice.add_to(asked).actions[-1].act()
        await follower.play_out()
        await follower.until(lambda now: now.sheet.verified)
    assert [event.how for event in heard if hasattr(event, "how")] == ["played"]
    assert any("its score stands" in line for line in heard if isinstance(line, str))


@pytest.mark.parametrize(
    "match",
    [
        lambda: alone(players=seated("Asha", "Bo")),
        lambda: known_deal("court-piece", seated("Asha", None, "Cy")),
        lambda: lesson_of("court-piece"),
    ],
)
@terminal_test
async def test_it_is_not_offered_with_another_person_or_in_a_lesson(match):
    async with following(match()) as follower:
        assert "undo" not in offered(follower.session.picture) and "hint" in offered(follower.session.picture)
