"""What a person is told and asked when the table loses someone, splits, and comes together."""

from dataclasses import replace
from unittest.mock import Mock

from cli.session.absence import Absence
from cli.session.picture import Ending
from cli.session.scene import Scene
from cli.words.events import tell
from cli.words.voice import Voice
from p2p.device.events import OtherTable, Questions, SeatRequest, Vote, Waiting
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.table.events import Dropped, Returned, SeedLost

VOICE = Voice(("Asha", "Bo", "Cy", "Di"), you=0)
THEIR_GAME = OtherTable("return", (1, 2, 3), 4, (3, 7), own_score=(3, 1), played_by=(1, 2, 3))
BO_IS_MISSING = Waiting((1,), score=(3, 1), after_forfeit=(9, 1))


def shown(*events, ending=None, has_say=True):
    match = Mock(players={0: Player("human", "Asha")}, humans=(0,), resumed=True, told=[])
    feature = Absence(match, VOICE, has_say)
    feature.tell = lambda news: match.told.extend(news.lines)
    for event in events:
        feature.hear(event)
    return match, feature.add_to(
        replace(Scene(choose_rules(), (0,)).picture(VOICE, 0, (), {}), ending=ending)
    )


def test_with_others_left_to_vote_one_key_calls_the_vote():
    match, picture = shown(BO_IS_MISSING)
    (alert,) = picture.alerts
    assert alert.text == "Bo has gone quiet."
    assert [(action.word, action.confirm) for action in alert.actions] == [
        ("forfeit", None),
        ("redeal", None),
    ]
    alert.actions[0].act()
    match.propose.assert_called_once_with(False)


def test_a_device_that_is_cut_off_is_told_so_and_asked_twice_before_going_on():
    (alert,) = shown(Waiting((1, 2, 3), alone=True, cut_off=True))[1].alerts
    assert "probably the one cut off" in alert.text
    assert [(action.word, action.confirm.question) for action in alert.actions] == [
        ("redeal", "Go on alone?")
    ]


def test_going_on_alone_is_never_called_a_vote():
    (alone,), (voted,) = (tell(VOICE, Dropped(1, (1, 3), (0, 2), alone)) for alone in (True, False))
    assert alone == "You and Cy went on alone, without Bo and Di."
    assert voted == "You and Cy voted to go on without Bo and Di."


def test_a_device_that_nobody_answers_after_a_restart_is_warned_of_a_second_ending():
    (alert,) = shown(Waiting((1, 2, 3), alone=True, cut_off=True, may_be_over=True))[1].alerts
    assert "the match may be over" in alert.text
    assert all("ended already" in action.confirm.details[-1] for action in alert.actions)


def test_every_question_says_what_each_answer_does_to_the_score():
    (missing,) = shown(BO_IS_MISSING)[1].alerts
    assert "keeps the score at 3–1" in missing.ask and "9 for you and Cy, 1 for Bo and Di" in missing.ask
    (vote,) = shown(BO_IS_MISSING, Questions(vote=Vote((1,), True, (3, 1), (9, 1))))[1].alerts
    assert "Yes makes it 9 for you and Cy, 1 for Bo and Di. No keeps it at 3–1." in vote.text
    (newcomer,) = shown(Questions(seat_request=SeatRequest(2, "Ed", exposes=0)))[1].alerts
    assert "score stays as it is" in newcomer.text and "could work out yours" in newcomer.text
    for way in ("sit", "return", "watch", "accept", "merge"):
        (other,) = shown(Questions(replace(THEIR_GAME, way=way)))[1].alerts
        assert "Yes makes it 3 for you and Cy, 7 for Bo and Di. No keeps it at 3–1." in other.text


def test_someone_who_said_goodbye_has_left_and_the_same_question_offers_their_seat_to_the_queue():
    match, picture = shown(replace(BO_IS_MISSING, gone=(1,), successor="Ed"))
    (alert,) = picture.alerts
    assert alert.text == "Bo left." and alert.actions[-1].label == "they forfeit, and Ed sits in"
    alert.actions[-1].act()
    match.propose.assert_called_once_with(False, True)


def test_a_phone_may_answer_only_if_it_has_a_seat():
    for has_say in (True, False):
        (alert,) = shown(BO_IS_MISSING, has_say=has_say)[1].alerts
        assert {action.for_phones for action in alert.actions} == {has_say}


def test_the_question_of_changing_tables_comes_before_all_else_even_after_an_ending():
    match, picture = shown(BO_IS_MISSING, Questions(THEIR_GAME), ending=Ending(("Won.",), 0))
    (alert,) = picture.alerts
    assert "run by Bo, Cy and Di" in alert.text
    alert.actions[1].act()
    match.change_table.assert_called_once_with(False)


def test_after_a_no_the_way_back_stays_open_but_out_of_the_way():
    picture = shown(Questions(replace(THEIR_GAME, answer=False)))[1]
    (action,) = picture.actions
    assert not picture.alerts and "Yes makes it" in action.confirm.details[0]


def test_whoever_waited_is_told_that_the_other_is_being_asked_back():
    (alert,) = shown(Waiting((1,), elsewhere=(1,)))[1].alerts
    assert alert.text == "Bo is being asked to come back."


def test_an_ending_that_was_reached_alone_says_so():
    won, alone = Ending(("Won.",), 0), Dropped(1, (1, 2, 3), (0,), alone=True)
    assert "your word only" in shown(alone, ending=won)[1].ending.lines[-1]
    assert shown(alone, Returned(2, (1, 2, 3)), ending=won)[1].ending == won
    assert shown(Dropped(1, (1,), (0, 2, 3)), ending=won)[1].ending == won


def test_a_no_is_told_once_with_who_said_it():
    refused = Questions(refused_by=(2,))
    assert shown(refused, replace(refused, leaving=(3,)))[0].told == [
        "Cy said no, so the table is still waiting."
    ]


def test_a_slow_player_is_told_how_to_end_the_vote():
    (alert,) = shown(Questions(vote=Vote((0,), False, (0, 0), None)))[1].alerts
    assert "Make your move" in alert.text


def test_a_lost_seed_comes_with_advice():
    (alert,) = shown(SeedLost(3))[1].alerts
    assert "take your seat back from the next one" in alert.text
