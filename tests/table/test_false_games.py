"""A neighbour that shows a game of its own making can neither rewind a device, nor pass it a forgery."""

import pytest

from p2p.engine import DECK
from p2p.table.contradiction import contradiction
from p2p.table.events import Cheated
from p2p.table.log import Log
from p2p.table.messages import Drop, Excerpt, Left, Proposal, Pulse
from p2p.table.moves import Played
from p2p.table.patience import Patience
from p2p.table.presence import IDLE
from p2p.table.record import record_bytes
from p2p.table.verify import check
from p2p.wire import pack
from tests.table.cheating import signed
from tests.table.lan import Lan
from tests.table.liar import ballot, drop_by, switch_to
from tests.table.scenes import leave, mid_trick, say_yes, vote

pytestmark = pytest.mark.usefixtures("cheap_group")
TWO = (0, 1, 0, 1)


def mute(device):
    """It stays linked, and says only what the test has it say."""
    table = device.table
    table.receive = table.tick = table.greet = lambda *_: None
    table.act = lambda now: False
    device.plays, device.patience = False, None
    return device


def show(liar, victims, branch, step, items, seconds=6, head=b"x" * 32, ended=False):
    """Claim to be in the game `branch`, and send these items of it."""
    lan = liar.lan
    for _ in range(seconds * 2):
        pulse = liar.table.notes.sign(Pulse(step, head, branch, (), ended, (), ()))
        for victim in victims:
            lan.post(liar.number, victim.number, pack(pulse))
            if items:
                lan.post(liar.number, victim.number, pack(Excerpt(branch, tuple(items))))
        lan.wait(0.5)


@pytest.mark.parametrize(("owners", "liars"), [(TWO, (1,)), ((0, 1, 2, 3), (1, 3))])
def test_a_drop_now_does_not_open_the_way_for_a_backdated_one(owners, liars):
    lan = mid_trick(owners=owners, target=40)
    early, liars = lan[0].log.step, [lan[n] for n in liars]
    lan.pause_when(lambda view: lan[0].log.script.number == 4)
    trunk = liars[0].log
    for liar in liars:
        mute(liar)
    lan.post(1, 0, pack(drop_by(liars, trunk)))
    lan.wait(1)
    for liar in liars:
        switch_to(liar, [*trunk.before(early), drop_by(liars, trunk, early)])
    lan.wait(25)
    assert lan[0].log.passes(trunk.step, trunk.head)


def liars_turn(lan, cards):
    return lan.pause_when(
        lambda view: (
            view.seat % 2 and view.state.trick and len(view.legal) > 1 and len(view.state.plays) >= cards
        )
    )


def test_a_card_cannot_be_taken_back_after_seeing_the_replies():
    lan = mid_trick(owners=TWO, target=14)
    liars_turn(lan, 1)
    step, liar = lan[0].log.step, lan[1]
    lan.pause_when(lambda view: len(view.state.plays) >= 12)
    trunk = liar.log
    mute(liar)
    lan.post(1, 0, pack(drop_by([liar], trunk)))
    show(liar, [lan[0]], lan.charter.id, step, trunk.before(step)[-1:])
    assert lan[0].log.passes(trunk.step, trunk.head)


@pytest.mark.parametrize("place", [0, 99])
def test_a_forged_entry_in_another_game_is_not_taken_as_proved(place):
    lan = mid_trick(owners=TWO, target=40)
    liar = liars_turn(lan, 1)
    log = liar.log
    mine = lan[0].table.me.hand(lan[0].log.script.deals[-1], 0)
    forged = signed(liar.table, Played(DECK.index(mine[0]), place, b"no proof", None))  # the opponent's card
    mute(liar)
    lan.post(1, 0, pack(drop_by([liar], log)))
    show(liar, [lan[0]], lan.charter.id, log.step, [forged])
    assert lan[0].log.verdict or not lan[0].log.holds(forged)


def test_a_device_that_follows_a_game_which_caught_a_cheat_is_told_of_it():
    """No lie outside the log: three go on, one of them forges a proof, and the fourth comes back."""
    lan = mid_trick(target=40)
    lan.split([0])
    lan.wait(4)
    vote(lan, [lan[1], lan[2], lan[3]])
    lan.until(lambda: any(lan[n].table.turn for n in (1, 2, 3)))
    cheat = next(lan[n] for n in (1, 2, 3) if lan[n].table.turn)
    while not cheat.table.turn.state.trick:
        cheat.table.move(lan.choose(cheat.table.turn))
        lan.wait(1).until(lambda: any(lan[n].table.turn for n in (1, 2, 3)))
        cheat = next(lan[n] for n in (1, 2, 3) if lan[n].table.turn)
    forged = signed(cheat.table, Played(DECK.index(cheat.table.turn.legal[0]), 0, b"no proof", None))
    for n in (1, 2, 3):
        lan.post(1 + n % 3, n, pack(forged))
    lan.wait(1)
    assert lan[1 + cheat.number % 3].told(Cheated)
    cheat.table = None
    if lan[0].table.turn:  # so that it is a step past the drop, and has to compare games
        lan[0].table.move(lan.choose(lan[0].table.turn))
    else:
        lan[0].table.voting.propose(False, lan.now)
    lan.wait(1).heal()
    say_yes(lan, 15)
    assert lan[0].told(Cheated) == lan[1 + cheat.number % 3].told(Cheated)


def test_a_leaver_cannot_hold_an_auto_device_for_ever_by_asking_to_go_back():
    lan = mid_trick(owners=TWO, target=40)
    liar, slot, step = mute(lan[1]), lan[1].log.slots[-1], lan[1].log.step
    lan.wait(4)
    vote(lan, [lan[0]])
    lan[0].patience, held = Patience(None), 0
    for round in range(6):
        proposal = Proposal(step, slot.previous, (0,), False, round)
        for _ in range(25):
            show(
                liar,
                [lan[0]],
                proposal.branch,
                step + 1,
                [Drop((ballot(liar, proposal),))],
                1,
                proposal.branch,
            )
            held += lan[0].table.meetings.awaiting_consents
    assert 0 < held <= IDLE


def test_an_equivocation_met_while_changing_games_is_a_verdict_and_no_crash():
    lan = Lan("all-fours", owners=TWO, seed=3, target=40)
    lan[0].start()
    mute(lan[1].start())
    liar, log = lan[1], lan[1].log
    lan[0].table.between_deals = True
    lan[0].table.restart._unsure = {1}  # any step at which it has not signed yet will do
    lan[0].table.restart.update = lambda *_: None
    one, other = signed(liar.table, None), signed(liar.table, (bytes(32), bytes(32)))
    drop = drop_by([liar], log)
    show(liar, [lan[0]], drop.proposal.branch, 9, [one, drop], 4)
    lan.post(1, 0, pack(other))
    show(liar, [lan[0]], drop.proposal.branch, 1, [], 3, ended=True)
    assert lan[0].told(Cheated)


def test_one_two_faced_voter_cannot_part_two_honest_devices_for_good():
    lan = mid_trick(target=40)
    lan.pause_when(lambda view: view.seat == 2 and view.state.trick)
    leave(lan, 3)
    liar = lan[1]
    lan[0].table.voting.propose(False, lan.now)
    lan.wait(0.5)
    proposal = lan[2].table.voting.question
    lan[2].table.voting.answer(proposal, True, lan.now)
    lan.wait(0.5)
    lan[2].table.move(lan.choose(lan[2].table.turn))
    lan.post(1, 0, pack(ballot(liar, proposal, True)))
    lan.post(1, 2, pack(ballot(liar, proposal, False)))
    liar.table = None
    lan[0].patience, lan[2].patience = Patience(1), Patience(1)
    lan.wait(30)
    assert lan[0].log.head == lan[2].log.head


def test_comparing_names_a_device_that_signed_twice_even_if_one_record_is_a_side_game():
    lan = mid_trick(owners=TWO, target=40)
    liar = liars_turn(lan, 1)
    log, view = liar.log, liar.table.turn
    records = []
    for move in view.legal[:2]:
        liar.table.me.move = move
        records.append([*log.items, liar.table._write(log.awaited)])
    side = Log(lan.charter, lambda event: None)
    for item in records[0]:
        side.add(item)
    side.add(drop_by([liar], side))
    left = [*side.items, lan[0].table.notes.sign(Left(side.head))]
    one, other = (check(record_bytes(lan.charter, items)) for items in (left, records[1]))
    assert one.side_game and contradiction(one, other)
