"""A guest who is asked to agree is told all that a yes accepts."""

from cli.session.room_picture import room_picture
from tests.cli.players import terminal_test
from tests.room.venue import Venue, until


@terminal_test
async def test_the_question_names_a_starting_score_that_the_host_has_put_in():
    async with Venue() as venue:
        host = await venue.host(target=14)
        guest = await venue.join(host, "Bo", attended=True)
        host.order(lambda state: state.but(score=(13, 0)))
        await until(lambda: guest.must_agree)
        (question,) = room_picture(guest, guest.mine[0].tag).alerts
    assert question.text.endswith("It starts from 13 for team A and 0 for team B.")
