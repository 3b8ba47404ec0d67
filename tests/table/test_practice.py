"""Setting a deal aside as practice, which only one person among bots may do."""

import pytest

from p2p.table import events
from p2p.table.messages import SET_ASIDE, Entry, SignedEntry
from tests.table.lan import Lan

ALONE = {"owners": (0, 0, 0, 0), "bots": (1, 2, 3)}


def in_play(*args, **table):
    lan = Lan(*args, **table).start()
    lan.pause_when(lambda view: view.state.tricks)
    return lan


@pytest.mark.parametrize("rules", ["all-fours", "hidden-rung"])
def test_the_record_says_practice_and_opens_the_deck_and_the_match_goes_on(rules):
    lan = Lan(rules, target=5 if rules == "all-fours" else 1, **ALONE).start()
    lan.choose = lambda view: "take-one" if "take-one" in view.legal else view.legal[-1]
    lan.pause_when(lambda view: view.state.tricks)
    lan[0].table.set_aside(lan.now)
    report = lan.play_on().finish()[0].verify()
    practice, following = report.deals[:2]
    assert report.agreed and (practice.how, practice.state.score) == ("practice", (0, 0))
    assert practice.deck and len(practice.moves) > 4 and "hide" not in practice.moves
    assert following.start == practice.start and following.deck != practice.deck
    assert [type(event) for event in lan[0].events if getattr(event, "deal", 0) == 1][-2:] == [
        events.DealOver,
        events.Verified,
    ]


def test_it_outlasts_a_restart():
    lan = in_play(**ALONE)
    number = lan[0].log.flow.number
    lan[0].table.set_aside(lan.now)
    lan[0].carry_out(lan[0].table.take())
    assert lan[0].start().log.flow.deals[number].how == "practice"


@pytest.mark.parametrize(
    "table",
    [
        {"owners": (0, 1, 1, 1), "bots": (1, 2, 3)},
        {"owners": (0, 0, 0, 0), "bots": (1, 3)},
        {**ALONE, "version": 1},
    ],
)
def test_anywhere_else_it_is_not_done_and_signing_it_is_cheating(table):
    lan = in_play(**table)
    device = next(device for device in lan if device.table.turn)
    log, step = device.log, device.log.step
    device.table.set_aside(lan.now)
    assert log.step == step
    entry = Entry(lan.charter.id, step, log.head, device.number, SET_ASIDE)
    log.add(SignedEntry.sign(entry, device.table.me.key))
    assert log.verdict.seats == lan.charter.lineup.seats_of(device.number)


def test_a_deal_that_has_been_played_out_stands():
    lan = Lan("court-piece", target=1, **ALONE).start()
    table, lan[0].plays = lan[0].table, False
    while not (table.log.flow.number and table.log.flow.deals[-1].state.over):
        if table.turn:
            table.move(table.turn.legal[0])
        table.act(lan.now)
    table.set_aside(lan.now)
    assert lan.finish()[0].verify().deals[0].how == "played"
