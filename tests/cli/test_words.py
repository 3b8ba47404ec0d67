from random import Random

import pytest

from cli.games import words_for
from cli.session.known_deal import KnownDeal
from cli.words import absence
from cli.words.cards import card_name
from cli.words.phrases import tag
from cli.words.voice import Voice
from p2p.device.events import Vote, Waiting
from p2p.engine import DECK, GAMES, Rules, choose_rules
from p2p.table.events import DealOver
from tests.cli.players import CARD

VOICE = Voice(("Asha", "Bo", "Cy", "Di"), you=0)


def lesson_played_out(score):
    """The All Fours lesson, in which seat 0 holds High and Low and hangs the jack."""
    plan = words_for(choose_rules("all-fours")).lesson
    deal = KnownDeal(1, choose_rules("all-fours").start(3, score), plan.deck)
    deal.start()
    for step in plan.moves:
        deal.move(step.move)
    while not deal.state.over:
        deal.move(deal.view(deal.state.to_move).legal[0])
    return [(line.name, line.team, line.points, line.why) for line in sheet(deal.state)]


def sheet(state):
    return words_for(state.rules).score_lines(VOICE, DealOver(1, state, "played"))


def test_points_are_explained_in_the_order_that_they_count():
    *lines, game = lesson_played_out((0, 0))
    assert lines == [
        ("Kick", 1, 2, "6♣ turned up"),
        ("High", 0, 1, "A♥, the highest trump dealt"),
        ("Low", 0, 1, "2♥, the lowest trump dealt"),
        ("Hang jack", 0, 3, "J♥ caught from Di"),
    ]
    assert game[:3] == ("Game", 0, 1) and game[3].startswith("the cards won count ")


def test_nothing_is_scored_after_the_winning_point():
    assert lesson_played_out((12, 0))[3:] == [
        ("Jack", None, 0, "the match was already won"),
        ("Game", None, 0, "the match was already won"),
    ]


@pytest.mark.parametrize(
    "rules", [Rules(g, p) for g in GAMES for p in g.presets], ids=lambda r: r.preset.name
)
def test_no_sentence_names_a_hidden_card_and_every_sheet_adds_up(rules):
    rng = Random(7)
    for _ in range(10):
        deal = KnownDeal(1, rules.start(rng.randrange(4)), rng.sample(DECK, 52))
        events = deal.start()
        while not deal.state.over:
            events += deal.move(rng.choice(deal.view(deal.state.to_move).legal))
        for event in events:
            assert set(CARD.findall(" ".join(words_for(rules).tell(VOICE, event)))) <= set(
                map(card_name, event.state.seen.union(filter(None, [event.state.shown])))
            )
        totals = tuple(sum(line.points for line in sheet(deal.state) if line.team == side) for side in (0, 1))
        assert totals == deal.state.score


def test_a_device_is_named_by_its_people_and_by_its_bot_only_if_it_has_none():
    voice = Voice(("Asha", "Bo", "Cy", "Bot 3"), you=0, bots=(3,))
    assert absence.missing(voice, Waiting((1, 3))) == "Bo has gone quiet."
    assert absence.missing(voice, Waiting((3,))) == "Bot 3 has gone quiet."
    vote = absence.vote(voice, Vote((1, 3), True, (2, 1), None))
    assert vote.startswith("Go on without Bo, with a fresh deal?")


def test_a_name_is_tagged_only_with_what_it_does_not_say():
    sitters = [("Bo", "human"), ("Bo", "bot"), ("Bot 2", "bot"), ("Botham", "bot"), ("Phone 1", "bot")]
    assert [tag(*sitter) for sitter in sitters] == ["", "bot", "", "bot", "bot"]
