"""What a person is told and asked when the table loses someone, splits, and comes together."""

from dataclasses import replace
from unittest.mock import Mock

from cli.session.absence import Absence
from cli.session.picture import Ending
from cli.session.scene import Scene
from cli.session.split import Split
from cli.words.events import tell
from cli.words.voice import Voice
from p2p.device.events import LeftOut, Met, Prospect, VoteCalled, VoteClosed, Waiting
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.table.events import Dropped, Returned, SeedLost

VOICE = Voice(("Asha", "Bo", "Cy", "Di"), you=0)
THEIR_GAME = Prospect(4, (3, 7), played_by=(1, 2, 3), finished=False)
INTERRUPTED_DEAL = Prospect(2, (1, 0), played_by=(), finished=False)


def shown(*events, ending=None):
    match = Mock(players={0: Player("human", "Asha")}, resumed=True, told=[])
    picture = replace(Scene(choose_rules(), (0,)).picture(VOICE, 0, (), {}), ending=ending)
    for feature in Split(match, VOICE), Absence(match, VOICE):
        feature.tell = lambda news: match.told.extend(news.lines)
        for event in events:
            feature.hear(event)
        picture = feature.add_to(picture)
    return match, picture


def test_with_others_left_to_vote_one_key_calls_the_vote():
    match, picture = shown(Waiting((1,)))
    (alert,) = picture.alerts
    assert alert.text == "Bo has gone quiet."
    assert [(action.word, action.confirm) for action in alert.actions] == [
        ("forfeit", None),
        ("redeal", None),
    ]
    alert.actions[0].act()
    match.propose.assert_called_once_with(False)


def test_a_device_that_is_cut_off_is_told_so_and_asked_twice_before_going_on():
    (alert,) = shown(Waiting((1, 2, 3), can_forfeit=False, alone=True, cut_off=True))[1].alerts
    assert "probably the one cut off" in alert.text
    assert [(action.word, action.confirm.question) for action in alert.actions] == [
        ("redeal", "Go on alone?")
    ]


def test_going_on_alone_is_never_called_a_vote():
    (alone,), (voted,) = (tell(VOICE, Dropped(1, (1, 3), (0, 2), alone)) for alone in (True, False))
    assert alone == "You and Cy went on alone, without Bo and Di. Bots take over."
    assert voted == "You and Cy voted to go on without Bo and Di. Bots take over."


def test_a_device_that_nobody_answers_after_a_restart_is_warned_of_a_second_ending():
    (alert,) = shown(Waiting((1, 2, 3), alone=True, cut_off=True, may_be_over=True))[1].alerts
    assert "the match may be over" in alert.text
    assert all("ended already" in action.confirm.details[-1] for action in alert.actions)


def test_taking_a_seat_back_shows_the_score_and_who_ran_the_hands():
    (alert,) = shown(LeftOut((1, 2, 3), THEIR_GAME))[1].alerts
    assert "3 for you and Cy, 7 for Bo and Di" in alert.text and "run by Bo, Cy and Di" in alert.text
    assert [action.word for action in alert.actions] == ["back"]


def test_the_question_of_changing_games_comes_before_all_else():
    match, picture = shown(Waiting((1,)), Met((1, 2, 3), "join", THEIR_GAME, must_answer=True))
    (alert,) = picture.alerts
    assert (
        "deal 4, at 3 for you and Cy, 7 for Bo and Di" in alert.text and "run by Bo, Cy and Di" in alert.text
    )
    alert.actions[1].act()
    match.merge.assert_called_once_with(False)


def test_after_a_no_the_way_back_stays_open_but_out_of_the_way():
    picture = shown(Met((1, 2, 3), "go back", INTERRUPTED_DEAL, must_answer=False))[1]
    (action,) = picture.actions
    assert not picture.alerts and "Deal 2 would resume with the same cards" in action.confirm.details[0]


def test_whoever_waited_is_told_that_the_other_is_being_asked_back():
    (alert,) = shown(Waiting((1,)), Met((1,), "stay"))[1].alerts
    assert alert.text == "Bo is in another game, and is being asked to come to this one."


def test_another_game_is_told_of_once_in_the_alert_or_else_as_news():
    assert shown(Waiting((1,)), Met((1,), "stay"))[0].told == []
    assert len(shown(Met((1,), "stay"))[0].told) == 1


def test_nobody_is_kept_waiting_for_someone_whose_side_game_has_ended():
    (alert,) = shown(Waiting((1,)), Met((1,), "stay", finished=True))[1].alerts
    assert alert.text == "Bo has finished a side game, and is not coming back to this one."
    assert not alert.ask and [action.word for action in alert.actions] == ["forfeit", "redeal"]


def test_an_ending_that_was_reached_alone_says_so():
    won, alone = Ending(("Won.",), 0), Dropped(1, (1, 2, 3), (0,), alone=True)
    assert "your word only" in shown(alone, ending=won)[1].ending.lines[-1]
    assert shown(alone, Returned(2, (1, 2, 3)), ending=won)[1].ending == won
    assert shown(Dropped(1, (1,), (0, 2, 3)), ending=won)[1].ending == won


def test_a_refused_vote_names_who_said_no_unless_the_missing_one_is_back():
    called = Waiting((1,)), VoteCalled((1,), redeal=True, must_answer=False)
    assert shown(*called, VoteClosed((2,)))[0].told == ["Cy said no to dealing again, so the vote is off."]
    assert shown(*called, Waiting(()), VoteClosed((2,)))[0].told == []
    assert shown(*called, VoteClosed())[0].told == []


def test_a_slow_player_is_told_how_to_end_the_vote():
    (alert,) = shown(VoteCalled((0,), redeal=False, must_answer=False))[1].alerts
    assert "Make your move" in alert.text


def test_a_lost_seed_comes_with_advice():
    (alert,) = shown(SeedLost(3))[1].alerts
    assert "take your seat back from the next one" in alert.text
