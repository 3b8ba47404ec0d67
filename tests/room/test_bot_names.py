"""Bots have names, and give them up to people."""

from cli.commands.common.choices import read_seats
from p2p.device.players import Player
from p2p.text import BOT_NAMES, bot_name, name_key
from tests.room.venue import OPEN, at_a_venue, auto_player, begin, seats, start, until

MINA = Player("bot", "Mina", "easy")


def test_a_bot_has_its_seats_name_or_else_a_spare_one():
    assert [bot_name(seat) for seat in range(4)] == ["Amir", "Mina", "Reza", "Zara"]
    assert bot_name(1, ["MINA"]) == "Omar" and bot_name(1, BOT_NAMES) == "Mina 2"


def test_typed_seats_leave_a_person_their_name():
    players = read_seats("easy,easy,human:Omar,me", "play", "mina", None)
    assert [player.name for player in players] == ["Amir", "Nadia", "Omar", "mina"]


@at_a_venue
async def test_a_seated_bot_gives_its_name_up_to_someone_who_comes_in(venue):
    host = await venue.host(auto_player("Asha"), MINA, OPEN, OPEN, attended=True)
    await until(lambda: seats(host)[1] == "Mina")
    guest = await venue.join(host, "mina", seat=2)
    await venue.join(host, "Zara", plays=False)
    start(host)
    match, _ = await begin(host, guest)
    assert match.names == ("Asha", "Omar", "mina", "Nadia")


@at_a_venue
async def test_no_two_bots_at_a_table_have_one_name(venue):
    host = await venue.host(auto_player("Asha"), MINA, OPEN, OPEN)
    guest = await venue.join(host, "Bo", MINA)
    match, _ = await begin(host, guest)
    assert len(set(map(name_key, match.names))) == 4 and match.names[1] == "Mina"
    assert set(match.names) - {"Asha", "Bo"} <= set(BOT_NAMES)
