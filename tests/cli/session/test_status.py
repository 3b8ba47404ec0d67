"""What a table says that it is waiting for."""

from cli.session.picture import Stage
from cli.words.table import SHUFFLING
from p2p.engine import choose_rules
from tests.cli.players import seated, terminal_test
from tests.cli.session.following import following
from tests.solo import play_here


@terminal_test
async def test_the_next_shuffle_is_announced_after_the_score_and_not_before():
    async with following(play_here(choose_rules("sundial"), seated("Asha")), paced=True) as follower:
        await follower.play_out()
        follower.do("go")
        await follower.until(lambda picture: picture.deal == 2)
    pictures = [picture for picture in follower.pictures if picture.deal == 1]
    last_trick = max(at for at, picture in enumerate(pictures) if picture.bottom.card)
    score = next(at for at, picture in enumerate(pictures) if picture.stage is Stage.SCORE)
    assert {picture.status for picture in pictures[last_trick:score]} == {""}
    assert pictures[-1].status == SHUFFLING
