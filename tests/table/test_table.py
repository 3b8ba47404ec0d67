"""Honest matches, from the cut to the last seed."""

import pytest

from p2p.engine import GAMES, Award, DealOut, Game, IllegalMove, OpenDeal, Preset, State
from p2p.table.auto_voter import AutoVoter
from p2p.table.events import Dealt, MatchOver, Moved, Said
from tests.table.lan import Lan
from tests.table.storm import LONG, SHORT, run_storm

PRESETS = [preset.name for game in GAMES for preset in game.presets if preset.name != "kot"]
COURT_PIECE = [preset.name for preset in GAMES[0].presets]


def agrees_with_the_open_deal(lan):
    """The cards that each device saw, and the result, are what the revealed deck gives face up."""
    report, score, run = lan[0].verify(), (0, 0), (0, 0)
    assert report.finished and len({device.log.head for device in lan}) == 1
    for deal in report.deals:
        open_deal = OpenDeal.start(deal.start, deal.deck)
        assert (deal.start.score, deal.start.run) == (score, run)
        hands = [set(hand) for hand in open_deal.hands]
        for move in deal.moves:
            open_deal = open_deal.after(move)
            hands = [had | set(has) for had, has in zip(hands, open_deal.hands, strict=True)]
        score, run = open_deal.state.score, open_deal.state.run
        assert deal.state == open_deal.state
        for device in lan:
            last = [event for event in device.told(Dealt) if event.deal == deal.number][-1]
            seen = {seat: {*hand, last.hidden.get(seat)} - {None} for seat, hand in last.hands.items()}
            own = lan.charter.lineup.seats_of(device.number)
            assert seen == {seat: hands[seat] for seat in own}
    assert all(device.told(MatchOver) == [MatchOver(report.winner, score)] for device in lan)


@pytest.mark.parametrize("preset", PRESETS)
def test_four_devices_finish_a_match_of_every_preset(preset):
    agrees_with_the_open_deal(Lan(preset, target=1 if preset in COURT_PIECE else 5).start().finish())


@pytest.mark.parametrize("owners", [(0, 0, 0, 0), (0, 1, 0, 1), (0, 1, 1, 2)])
def test_any_mix_of_seats_on_devices(owners):
    agrees_with_the_open_deal(Lan(owners=owners, seed=1, target=4).start().finish())


def test_a_star_is_enough():
    lan = Lan(target=2)
    lan.cut = {frozenset((a, b)) for a in (1, 2, 3) for b in (1, 2, 3)}
    agrees_with_the_open_deal(lan.start().finish())


class Whist(State):
    """Thirteen cards each, spades for trump, and a point for each trick over six."""

    def on_start(self):
        return self.deal_out(*[1] * 13)

    def on_dealt(self):
        return self.with_trump("S").lead(self.eldest)

    def on_trick(self, winner):
        state = self.collect(winner)
        if len(state.tricks) < 13:
            return state.lead(winner)
        side = state.tricks_won.index(max(state.tricks_won))
        return state.award(Award("odd tricks", side, state.tricks_won[side] - 6)).finish(self.eldest)

    def forfeit(self, absent_team):
        return self.award(Award("forfeit", 1 - absent_team, 1)).finish(self.eldest)


def test_a_third_game_needs_only_the_engine(monkeypatch):
    whist = Game(
        "whist", "Whist", Whist, (Preset("plain", "Whist", "spades are always trump", {"target": 1}),)
    )
    monkeypatch.setattr("p2p.engine.registry.GAMES", [*GAMES, whist])
    lan = Lan("whist")
    assert isinstance(lan.charter.rules.start(0).next, DealOut)
    agrees_with_the_open_deal(lan.start().finish())
    assert len(lan[0].told(Moved)) == 52


def test_an_illegal_move_of_ones_own_never_reaches_the_log():
    lan = Lan("court-piece").start()
    mover = lan.pause_when(lambda view: view.state.trick and len(view.legal) < len(view.hand))
    view, items = mover.table.turn, len(mover.items)
    with pytest.raises(IllegalMove, match="so you must play one"):
        mover.table.move(next(card for card in view.hand if card not in view.legal))
    with pytest.raises(IllegalMove, match="not your turn"):
        lan[(mover.number + 1) % 4].table.move(view.legal[0])
    lan.wait(2)
    assert len(mover.items) == items


def test_talk_reaches_everyone_as_text_and_a_flood_does_not():
    lan = Lan().start()
    lan.pause_when(lambda view: True)
    lan[1].table.notes.say(lan[1].log, 1, "well\x1b[2J played\n", lan.now)
    lan[1].table.notes.say(lan[1].log, 0, "I am Asha", lan.now)
    for _ in range(50):
        lan[2].table.notes.say(lan[2].log, 2, "spam", lan.now)
    lan.wait(1)
    for device in lan:
        assert sorted(device.told(Said), key=lambda said: said.seat) == [
            Said(1, "well played"),
            *[Said(2, "spam")] * 5,
        ]


def test_a_slow_thinker_is_not_a_lost_device():
    lan = Lan().start()
    for device in lan:
        device.auto = AutoVoter(1)
    thinker = lan.pause_when(lambda view: True)
    neighbour = lan[(thinker.number + 1) % 4]
    lan.wait(25)
    assert not neighbour.table.presence.missing.devices
    lan.wait(60)
    assert neighbour.table.presence.missing.answering and not neighbour.log.flow.away


@pytest.mark.usefixtures("cheap_group")
@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("target", [LONG, SHORT], ids=["long", "short"])
def test_after_a_storm_there_is_one_ending(seed, target):
    run_storm(seed, target)


@pytest.mark.usefixtures("cheap_group")
def test_no_deal_is_begun_that_might_make_the_record_too_large_to_read(monkeypatch):
    monkeypatch.setattr("p2p.table.table.FULL", 200_000)
    lan = Lan("kot", target=99).start()
    lan.until(lambda: all(device.table.is_full for device in lan)).wait(5)
    report = lan[0].verify()
    assert not report.problem and all(deal.deck for deal in report.deals)
    assert 190_000 < len(lan[0].record) <= lan[0].log.size < 300_000
