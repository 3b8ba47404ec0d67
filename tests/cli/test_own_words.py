"""Each preset in its players' words."""

import pytest

from cli.games import words_for
from cli.session.known_deal import KnownDeal
from cli.session.scene import Scene, score_sheet
from cli.words.plain import scored
from cli.words.voice import Voice
from p2p.table.events import DealOver, MatchOver
from tests.engine.stacked import all_fours, tricks_won_by, uncalled

NAMES = ("Asha", "Bo", "Cy", "Di")


def told(deal, start=None):
    voice, state = Voice(NAMES), deal.state
    known = KnownDeal(1, start or state.rules.start(3), deal.deck)
    events = [*known.start(), *(event for move in deal.moves for event in known.move(move))]
    if state.over:
        events += [DealOver(1, state, "played"), MatchOver(0, state.score)]
    return " ".join(line for event in events for line in words_for(state.rules).tell(voice, event))


@pytest.mark.parametrize(
    ("deal", "once", "afterwards"),
    [
        (tricks_won_by("0000000", "hokm"), ["hakem (caller)", "hokm (trump)", "kot (court)"], "the trick"),
        (tricks_won_by("0000000", "classic"), ["rung (trump)", "sir (trick)", "kot (court)"], "the sir with"),
        (tricks_won_by("00", "sundial"), ["as trump."], "the trick with"),
        (all_fours("JH").after("beg").after("take-one"), ["3 chalks (points)"], "1 chalk to"),
    ],
    ids=["hokm", "classic", "sundial", "trinidad"],
)
def test_the_plain_word_stands_beside_each_the_first_time_only(deal, once, afterwards):
    said = told(deal)
    assert [said.count(words) for words in once] == [1] * len(once) and afterwards in said


def test_a_match_of_all_fours_is_a_bullseye():
    deal = all_fours("JH", score=(0, 13))
    assert "That is a bullseye" in told(deal, deal.state.rules.start(3, (0, 13)))


def test_a_question_reads_the_same_each_time_that_it_is_drawn():
    view, voice = uncalled([""] * 4, "hokm").view(), Voice(NAMES, 0)
    asked = {words_for(view.state.rules).question(voice, view) for _ in range(2)}
    assert asked == {"As hakem (caller), call hokm (trump) on these five cards alone."}


@pytest.mark.parametrize(("preset", "titles"), [("hokm", ["hakem", "", "", ""]), ("classic", [""] * 4)])
def test_the_hokm_table_marks_the_hakem(preset, titles):
    state = tricks_won_by("0", preset).state
    picture = Scene(state.rules, (), 1, state).picture(Voice(NAMES), 0, (), {})
    assert [picture.place(seat).title for seat in range(4)] == titles


@pytest.mark.parametrize(
    ("switches", "winners", "why"),
    [
        ({"first-collect": 3}, "00", "It waits until trick 3."),
        ({"ace-rule": True}, "00", "Two aces in a row do not collect it."),
        ({"hidden-trump": True}, "00", "It waits until the card is shown."),
        ({}, "100", "That collects the pile."),
        ({}, "02", "The pile holds 2."),
    ],
)
def test_a_pair_that_cannot_collect_says_why(switches, winners, why):
    assert told(tricks_won_by(winners, "double-sir", switches=switches)).endswith(why)


@pytest.mark.parametrize(
    ("run", "line", "news"),
    [
        (3, "Hand: nobody, since only a court scores.", "That is 4 in a row, and 7 make a kot (court)."),
        (6, "Court: 1 to Asha and Cy; 7 hands in a row.", "It is a kot (court)!"),
    ],
)
def test_where_only_courts_score_the_sheet_counts_the_run(run, line, news):
    state = tricks_won_by("10000000", "kot", run=(run, 0)).state
    sheet = score_sheet(Voice(NAMES), DealOver(1, state, "played"))
    told = [scored(Voice(NAMES), **vars(each)) for each in sheet.lines]
    assert told == [line] and sheet.headline.endswith(news)
