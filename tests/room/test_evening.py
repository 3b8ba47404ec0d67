"""The room's rules, with no network: seats, the queue, turns, series and standing in."""

from random import Random

import pytest

from p2p.engine import choose_rules
from p2p.net.link import Refused
from p2p.room import requests, seating, standing_in, turns
from p2p.room.evening import MAX_PEOPLE, Evening, Format, Result
from p2p.room.match_call import GRACE, SHORT_HANDED, MatchCall
from p2p.room.messages import Answer, AskSeat, Enter, Entrant, Layout, Leave, Queue, Ready, Sit, Watch
from p2p.table.charter import Terms
from p2p.table.secrets import Secrets
from p2p.wire import Malformed, pack, unpack


def key(name):
    return Secrets(name.encode().ljust(32)).public_key


def enter(evening, name, seat=None, waits=True, once=False, plays=True, device=None):
    kind = "bot" if name.startswith("Bot") else "human"
    request = Enter((Entrant(0, name, kind, plays),), seat, waits, once)
    return requests.grant(evening, key(device or name), request)


def room(names, **format):
    evening = Evening("A", key("A"), Terms.of(choose_rules("all-fours"), False), Format(**format))
    for name in names:
        evening = enter(evening, name)
    return evening


def start(evening):
    return evening.but(playing=evening.charter(bytes(32)).data)


def win(evening, team):
    evening = evening if evening.playing else start(evening)
    return turns.finish(evening, Result(bytes(32), evening.seats, team, (14, 3)))


def places(evening):
    return "".join(
        (name or ".")[0].replace("B", "B" if name == "B" else "*") for name in evening.seats
    ), "".join(evening.waiting)


@pytest.mark.parametrize(
    ("people", "rotate", "winner", "after"),
    [
        ("ABCD", "losers", 0, ("ABCD", "")),
        ("ABCDE", "losers", 0, ("AECD", "B")),
        ("ABCDE", "losers", 1, ("EBCD", "A")),
        ("ABCDEFG", "losers", 0, ("AECF", "GBD")),
        ("ABCDEF", "none", 0, ("ABCD", "EF")),
        ("ABCDE", "all", 0, ("AECD", "B")),
        ("ABCDEFGHI", "all", 0, ("GEHF", "IBDAC")),
    ],
)
def test_who_gets_up(people, rotate, winner, after):
    assert places(win(room(people, rotate=rotate), winner)) == after


def test_of_two_losers_the_one_who_has_sat_longer_gets_up():
    evening = win(room("ABCDE"), 0)
    assert places(win(evening, 0)) == ("AECB", "D")


def test_when_all_get_up_five_people_each_sit_out_once_in_five_matches():
    evening, out = room("ABCDE", rotate="all"), []
    for _ in range(5):
        evening = win(evening, 0)
        out += evening.waiting
    assert sorted(out) == list("ABCDE")


def test_people_take_bots_seats_before_anyone_gets_up():
    evening = room(["A", "B", "Bot 2", "Bot 3", "E"])
    assert places(seating.serve_queue(evening)) == ("AB**", "E")
    assert places(win(evening, 0)) == ("AB*E", "")
    assert places(win(enter(enter(evening, "F"), "G"), 0)) == ("AGFE", "B")


def test_a_series_is_one_turn_at_the_table():
    evening = win(room("ABCDE", best_of=3), 0)
    assert (evening.games, places(evening)) == ((1, 0), ("ABCD", "E"))
    evening = win(win(evening, 1), 1)
    assert (evening.series.games, evening.games, places(evening)) == ((1, 2), (0, 0), ("EBCD", "A"))


def test_new_partners_start_a_new_series():
    evening = win(room("ABCD", best_of=3), 0)
    assert seating.swap(evening, 0, 2).games == (1, 0) and seating.swap(evening, 0, 1).games == (0, 0)


def test_a_room_is_done_after_its_matches_or_its_one_series():
    assert [win(room("ABCD", matches=n), 0).done for n in (1, 2, None)] == [True, False, False]
    first = win(room("ABCD", best_of=3, one_series=True), 0)
    assert (first.done, win(first, 1).done, win(first, 0).done) == (False, False, True)


def test_the_tally_follows_a_name_out_of_the_room_and_back_and_leaves_bots_out():
    evening = requests.grant(win(room(["A", "B", "C", "Bot 3"]), 1), key("B"), Leave("B"))
    evening = win(enter(evening, "b", device="another"), 1)
    assert [(line.name, line.played, line.won) for line in evening.tally] == [
        ("b", 2, 2),
        ("A", 2, 0),
        ("C", 2, 0),
    ]


def test_someone_who_is_away_is_passed_over_and_keeps_their_place():
    evening = win(requests.lose(room("ABCDEF"), key("E")), 0)
    assert places(evening) == ("AFCD", "B")
    assert places(enter(evening, "E")) == ("AFCD", "EB")


def test_a_winner_who_goes_home_spares_a_loser():
    assert places(win(enter(room("ABCDE"), "A", once=True), 0)) == ("EBCD", "")


def test_a_seat_is_kept_a_little_for_someone_who_is_away_and_then_given_to_the_queue():
    evening, calling = requests.lose(room("ABCDE"), key("B")), MatchCall(by_itself=True)
    assert places(calling.advance(evening, None, 0)) == ("ABCD", "E")
    assert not calling.advance(evening, None, 1).called
    later = calling.advance(evening, None, GRACE)
    assert places(later) == ("AECD", "") and later.called
    assert places(enter(later, "B")) == ("AECD", "B")


def test_a_script_that_is_short_of_a_fourth_calls_in_a_bot_but_not_for_its_first_match():
    for evening, seats in [(room("ABCD"), "A.CD"), (win(room("ABCD"), 0), "A*CD")]:
        evening, calling = requests.grant(evening, key("B"), Leave("B")), MatchCall(by_itself=True)
        assert places(calling.advance(evening, None, 0))[0] == "A.CD"
        assert places(calling.advance(evening, None, SHORT_HANDED))[0] == seats


def test_a_match_starts_only_when_every_device_is_ready_for_that_very_charter():
    calling = MatchCall(by_itself=True)
    evening = calling.advance(room("ABCD"), None, 0)
    table = evening.charter(evening.called)
    calling.ready = {key(name): Ready(table.id, ()) for name in "ABC"}
    assert len(calling.advance(evening, None, 0).ready) == 3
    calling.ready[key("D")] = Ready(table.id, ())
    assert not calling.advance(seating.swap(evening, 0, 1), None, 0).playing
    assert calling.advance(evening, None, 0).playing == table.data


def test_a_seat_is_no_way_past_the_queue_and_nobody_speaks_for_another():
    evening = room(["A", "B", "C", "Bot 3", "E", "F"])
    assert requests.grant(evening, key("F"), Sit("F", 3)) == evening
    assert requests.grant(evening, key("F"), Watch("E")) == evening
    assert places(requests.grant(evening, key("E"), Sit("E", 3))) == ("ABCE", "F")
    assert places(requests.grant(evening, key("A"), Watch("E"))) == ("ABC*", "F")


def test_the_seventeenth_is_refused_unless_someone_has_gone():
    evening = room("ABCDEFGHIJKLMNOP")
    with pytest.raises(Refused, match="room full"):
        enter(evening, "Q")
    assert len(enter(requests.lose(evening, key("P")), "Q").people) == MAX_PEOPLE


def test_standing_in_needs_every_device_that_is_still_playing():
    evening = start(room("ABCDE", best_of=3)).but(dropped=(1, 2))
    assert standing_in.ask(evening, "E", 0).stand_in is None
    evening = standing_in.answer(standing_in.ask(evening, "E", 1), key("A"), True)
    assert not standing_in.carried(standing_in.answer(evening, key("E"), True))
    assert standing_in.answer(evening, key("B"), False).stand_in
    assert not standing_in.answer(evening, key("D"), False).stand_in
    evening = standing_in.answer(evening, key("D"), True)
    assert standing_in.carried(evening) and places(standing_in.reseated(evening))[0] == "AE*D"
    assert not standing_in.review(evening.but(dropped=(2,))).stand_in


def test_whatever_is_asked_the_room_stays_one_that_a_guest_accepts():
    for seed in range(12):
        luck, evening = Random(seed), room("ABC", best_of=1 + seed % 3, rotate=["all", "losers"][seed % 2])
        keys, calling = {name: key(name) for name in "ABCDEFGH"}, MatchCall(by_itself=False)
        for now in range(250):
            name, seat, flag = luck.choice(list(keys)), luck.randrange(4), luck.random() < 0.7
            party = (Entrant(0, name, "human", flag), Entrant(1, "Bot", "bot", True))[
                : luck.choice([1, 1, 2])
            ]
            asked = [Sit(name, seat), Queue(name), Watch(name), Leave(name), AskSeat(name, seat)]
            request = luck.choice(
                [*asked, Answer(name, seat, flag), *[Enter(party, seat, flag, not flag)] * 3]
            )
            before = evening
            try:
                evening = (
                    requests.grant(evening, keys[name], request)
                    if now % 9
                    else requests.lose(evening, keys[name])
                )
            except Refused:
                continue
            assert not before.playing or evening.seats == before.seats
            if evening.playing and now % 7 == 0:
                evening = win(evening, seat % 2)
            evening = calling.advance(evening, None, now)
            assert evening.playing or all(evening.seats) or not evening.waiting
            if not evening.playing and not evening.free and flag:
                evening = start(evening)
            assert unpack(pack(Layout(evening)), Layout).evening == evening


@pytest.mark.parametrize(
    "change",
    [{"queue": ("A",)}, {"queue": ("Z",)}, {"host": "A\x1b[2J"}, {"playing": b"x", "seats": (None,) * 4}],
)
def test_a_room_that_makes_no_sense_is_refused(change):
    with pytest.raises(Malformed):
        unpack(pack(["layout", room("ABCD").but(**change)]), Layout)
