"""What three colluding devices hold in the middle of a deal tells them nothing of the other cards."""

from itertools import combinations

import pytest

from p2p.deck import seeds
from p2p.deck.cards import M, Shares
from p2p.deck.group import add, mul, scalar_bytes, sub
from p2p.engine import DECK
from p2p.table.events import Dealt
from p2p.table.secrets import LocalKeys, Secrets
from p2p.table.steps import Share
from p2p.wire import unpack
from tests.table.cheating import RecordingDevice
from tests.table.lan import Lan


@pytest.fixture(params=["at the call", "in play", "all fours"])
def lan(request):
    lan = Lan(
        "all-fours" if request.param == "all fours" else "court-piece", seed=5, device=RecordingDevice
    ).start()
    lan.pause_when(lambda view: request.param == "at the call" or len(view.state.tricks) == 3)
    return lan


def readable(lan, victim):
    """Every card that falls out of any pair, given the others' keys and every share that the victim gave."""
    log = lan[victim].log
    deal = log.flow.deals[-1]
    keys = [device.table.me.x(deal) for device in lan if device.number != victim]
    steps = [step for kind, step, *_ in lan[victim].moments if kind is Share]
    given = [S for step in steps for S in unpack(log.slots[step].entries[victim].peek().body, Shares).S]
    unlocked = {add(point, S): card for card, point in enumerate(M) for S in given}
    unlocked |= {point: card for card, point in enumerate(M)}
    found = set()
    for A, B in [*deal.decks[-1], *deal.held[victim], *filter(None, [deal.laid])]:
        layers = [mul(x, A) for x in keys]
        stripped = [sub(B, add(*some)) for n in (1, 2, 3) for some in combinations(layers, n)]
        found |= {DECK[unlocked[point]] for point in [B, *stripped] if point in unlocked}
    return found


def test_they_can_read_their_own_cards_and_the_kicks_and_no_other(lan):
    state = lan[0].log.flow.deals[-1].state
    theirs = {card for device in lan.devices[1:] for card in device.told(Dealt)[-1].hands[device.number]}
    assert readable(lan, victim=0) == theirs | set(state.kicks)


def test_no_secret_is_in_any_frame_record_or_printout(lan):
    victim = lan[0]
    me, deal = victim.table.me, victim.log.flow.deals[-1]
    seed = me.seed(deal)
    secrets = [
        seed,
        scalar_bytes(me.x(deal)),
        me.secrets.identity,
        me.secrets.secret,
        bytes(seeds.order(seed)),
        *M,
    ]
    public = b"".join([*victim.sent, victim.record])
    assert not any(secret in public for secret in secrets)
    printed = repr([me, me.secrets, victim.table, victim.log, deal, victim.events])
    assert not any(repr(secret)[2:-1] in printed or secret.hex() in printed for secret in secrets[:4])


def hiding(choice):
    """A deal of hidden rung, paused at the first lead. Only the caller's choice differs between two."""
    lan = Lan("hidden-rung", seed=5, device=RecordingDevice).start()
    lan.choose = lambda view: view.legal[choice]
    return lan, lan[lan.pause_when(lambda view: view.state.trick).number]


def test_three_devices_cannot_read_the_hidden_card_nor_any_other_once_it_is_shown():
    lan, caller = hiding(0)
    theirs = {
        c for device in lan if device is not caller for c in device.told(Dealt)[-1].hands[device.number]
    }
    assert readable(lan, caller.number) == theirs
    lan.pause_when(lambda view: view.state.shown)
    assert readable(lan, caller.number) == theirs
    me, deal = caller.table.me, caller.log.flow.deals[-1]
    assert not any(secret in b"".join(caller.sent) for secret in (me.seed(deal), scalar_bytes(me.x(deal))))


def test_the_other_devices_tell_the_same_events_and_views_whichever_card_is_hidden():
    def known(choice):
        lan, caller = hiding(choice)
        others = [device for device in lan if device is not caller]
        views = [other.table.me.view(other.log.flow.deals[-1], other.number) for other in others]
        return caller.events, ([other.events for other in others], views)

    (own, theirs), (other_own, other_theirs) = known(0), known(4)
    assert theirs == other_theirs and own != other_own


def test_the_key_that_outlives_a_match_gives_none_of_its_seeds(lan):
    me, deal = lan[0].table.me, lan[0].log.flow.deals[-1]
    assert me.has_seed(deal) and not LocalKeys(Secrets.new(me.secrets.identity), 0).has_seed(deal)
