"""The review of a deal is read from the record, whatever this session has seen of the play."""

from collections import Counter

import pytest

from p2p.engine import choose_rules
from tests.cli.players import seated, terminal_test
from tests.cli.session.following import following
from tests.solo import play_here, resume_here

HOKM = choose_rules("hokm")


async def reviewed(follower, word="review"):
    follower.do(word)
    follower.pictures.clear()
    await follower.until(lambda now: not now.thinking)
    return next(picture.news.reading for picture in follower.pictures if picture.news.reading)


def choices(pictures):
    return sum(len(picture.turn.legal) > 1 for picture in pictures)


async def play_some(follower, turns):
    asked = []
    for _ in range(turns):
        asked.append(await follower.until(lambda now: now.turn))
        follower.session.play(asked[-1].turn.legal[0])
    await follower.until(lambda now: now.turn)
    return asked


async def finish_the_first_deal(follower):
    asked = []
    while (now := await follower.until(lambda now: now.turn)).deal == 1:
        asked.append(now)
        follower.session.play(now.turn.legal[0])
    return asked


@pytest.mark.parametrize("guest", [False, True], ids=["laptop", "phone"])
@terminal_test
async def test_it_counts_the_moves_made_before_a_resume_and_outlasts_another(guest):
    async with following(play_here(HOKM, seated("Asha")), on_phone=guest) as asha:
        asked = await play_some(asha, 4)
    async with following(resume_here(), on_phone=guest) as asha:
        asked += await finish_the_first_deal(asha)
        reading = await reviewed(asha)
        assert reading.title == "Review of deal 1"
        assert reading.lines[0].startswith(f"You: {choices(asked)} choices")
    async with following(resume_here(), on_phone=guest) as asha:
        await asha.until(lambda now: now.turn)
        assert (await reviewed(asha, "review 1")).lines[0].startswith(f"You: {choices(asked)} choices")


@pytest.mark.parametrize("guest", [False, True], ids=["laptop", "phone"])
@terminal_test
async def test_a_deal_that_is_thrown_in_does_not_hide_the_one_before(guest):
    rules, made = choose_rules("classic", None, {"redeal": True, "target": 99}), Counter()
    async with following(play_here(rules, seated("Asha")), on_phone=guest) as asha:
        while True:
            now = await asha.until(lambda now: now.turn)
            if now.deal > 2 and made[now.deal - 2] and not made[now.deal - 1]:
                break
            made[now.deal] += choices([now])
            asha.session.play(now.turn.legal[0])
        assert "Thrown in" in now.sheets[-1].headline
        reading = await reviewed(asha)
        assert reading.title == f"Review of deal {now.deal - 2}"
        assert reading.lines[0].startswith(f"You: {made[now.deal - 2]} choices")
        assert (await reviewed(asha, f"review {now.deal - 1}")).lines == (
            f"You had no choice to make in deal {now.deal - 1}.",
        )


@terminal_test
async def test_a_practice_deal_is_reviewed_as_it_was_played_out():
    async with following(play_here(HOKM, seated("Asha"))) as asha:
        await play_some(asha, 1)
        asha.do("undo")
        asha.do("yes")
        await asha.until(lambda now: now.turn and any(fact.in_heading for fact in now.facts))
        asked = await finish_the_first_deal(asha)
        assert (await reviewed(asha)).lines[0].startswith(f"You: {choices(asked)} choices")
