"""A dishonest device. It holds real keys and signs correctly, so only the proof in question can catch it."""

from contextlib import suppress
from functools import cache
from itertools import chain, count

from msgspec.structs import replace

from p2p.deck import cards, sodium
from p2p.deck.cards import M
from p2p.deck.group import G, Invalid, mul, random_scalar, sub
from p2p.engine import DECK, IllegalMove, View
from p2p.table.events import Cheated
from p2p.table.messages import Entry, SignedEntry
from p2p.table.moves import MoveBody
from p2p.table.secrets import LocalKeys, Secrets
from p2p.table.steps import Turn
from p2p.table.table import Table
from p2p.table.verify import check_on_every_core
from p2p.wire import pack, unpack
from tests.table.lan import Device, Lan

# With seeds that are known to hold the positions which the tests look for, to spare a search.
GAMES = {
    "court-piece": ("court-piece", {"target": 1}, [0, 1, 4, 9]),
    "all-fours": ("all-fours", {"target": 2}, [0, 1, 4]),
    "several-deals": ("all-fours", {"target": 6}, [0]),
    "no-undertrump": ("all-fours", {"target": 2, "undertrump": False}, [10]),
    "hidden-rung": ("hidden-rung", {"target": 1, "redeal": True}, [0, 2, 5]),
}


class Accomplice(Table):
    """It checks no proof, so it passes a forgery on and builds on it."""

    def __init__(self, *args):
        super().__init__(*args)
        self.log.checked_before = 2**32

    @property
    def turn(self):
        with suppress(Invalid):  # it may find that its own hand no longer decrypts
            view = super().turn
            return view if view and view.legal else None  # a false trump can leave it with no legal card

    def act(self, now):
        with suppress(Invalid):
            return super().act(now)
        return False

    def receive(self, data, via, now):
        try:
            super().receive(data, via, now)
        except (Invalid, IllegalMove, IndexError):  # even unchecked, the forgery cannot be built on
            self.log.awaited = None


class RecordingDevice(Device):
    """It notes each step that it writes for, so that a test can go back to just before it."""

    def start(self):
        moments = self.moments = []

        class Noted(Table):
            def _write(self, step):
                hand = self.me.hand(step.deal, step.seat) if isinstance(step, Turn) else ()
                state = step.deal.state if hasattr(step, "deal") else None
                moments.append((type(step), self.log.step, self.log.flow.number, state, hand))
                return super()._write(step)

        return super().start(Noted)


def honest_match(game, seed):
    """A match can be replayed only in the group, and with the source of seeds, that it was played with."""
    return _honest_match(game, seed, sodium.subtract, LocalKeys.seed)


@cache
def _honest_match(game, seed, *_played_with):
    name, switches, _ = GAMES[game]
    return Lan(name, seed=seed, device=RecordingDevice, **switches).start().finish()


def just_before(game, kind, seat, when=lambda state, hand: True):
    """A table, not yet switched on, at which `seat` is about to write a step of this kind in a first deal.

    If `seat` is None, any will do. The table's `seat` says which it is.
    """
    name, switches, likely = GAMES[game]
    for seed in chain(likely, count()):
        past = honest_match(game, seed)
        for author in past if seat is None else [past[seat]]:
            for written, step, deal, state, hand in author.moments:
                if written is kind and deal == 1 and when(state, hand):
                    lan = Lan(name, seed=seed, **switches)
                    lan.past, lan.seat = past, author.number
                    for device, earlier in zip(lan, past, strict=True):
                        secrets = unpack(earlier.secrets, Secrets)
                        secrets.runs = 0
                        device.secrets = pack(secrets)
                        device.items = author.items[: author.log.slots[step].first_item]
                    return lan
    raise AssertionError("the seeds never run out")


def signed(table, body, step=None, previous=None):
    log = table.log
    entry = Entry(log.charter.id, step or log.step, previous or log.head, table.me.device, pack(body))
    return SignedEntry.sign(entry, table.me.key)


def cheat(lan, seat, forge, colluding):
    """Have `seat` send `forge(table, step)` for its next entry. Returns that entry and the honest devices."""
    honest = [lan[(seat + 1) % 4]] if colluding else [device for device in lan if device.number != seat]
    for device in lan:
        device.start(Table if device in honest else Accomplice)
    table = lan[seat].table
    forgery = signed(table, forge(table, table.log.awaited))
    with suppress(Exception):  # its own log may choke on it, which is the cheat's own affair
        table.log.add(forgery)
    if table.log.verdict or table.log.items[-1] != forgery:
        lan[seat].table = None
    for device in lan:
        if device not in honest and device.number != seat:
            lan.post(seat, device.number, pack(forgery))
    lan.post(seat, honest[0].number, pack(forgery))  # the rest must hear of it from that one
    return forgery, honest


def context(table):
    return table.log.context(table.me.device)


def honestly(table, step):
    return step.write(context(table), table.me)


def is_caught(lan, seat, forge, colluding, offence):
    forgery, honest = cheat(lan, seat, forge, colluding)
    lan.until(lambda: all(device.log.ended for device in honest), within=10).wait(0.5)
    at = forgery.peek()
    for device in honest:
        assert device.log.head == at.previous, "the entry was applied"
        assert all(entry.step <= at.step for entry in device.entries_sent()), "it went on regardless"
    is_blamed(honest, seat, offence)


def is_blamed(honest, seat, offence):
    for device in honest:
        (verdict,) = device.told(Cheated)
        assert verdict.seats == (seat,) and verdict.winner == 1 - seat % 2 and offence in verdict.what
    report = check_on_every_core(honest[-1].record)
    assert (report.problem.seats, report.problem.what, report.winner) == (
        verdict.seats,
        verdict.what,
        verdict.winner,
    )


def opening(table, step, card, place=0):
    pair, x = step.deal.held[step.seat][place], table.me.x(step.deal)
    proof = cards.opens_to(context(table), step.deal.X[step.seat], pair, card).prove({"x": x})
    return MoveBody(card, place, proof, None)


def revokes(state, hand):
    view = View(state, state.to_move, hand)
    return [card for card in hand if card not in view.legal]


def avoidance(table, step, move, held, forged):
    """The proof that `held` allows `move`, forged in one place."""
    deal, x, r = step.deal, table.me.x(step.deal), random_scalar()
    forbidden, s = deal.still_to_rule_out(step.seat, move), r * x + (forged == "s")
    T = tuple(mul(r + (forged == "T"), M[card]) for card in forbidden)
    U = tuple(sub(mul(r + (forged == "U"), B), mul(s, A)) for A, B in held)
    claim = cards.Avoidance(mul(r, G), T, U, b"")
    proof = cards.is_blinded(context(table), deal.X[step.seat], held, forbidden, claim).prove(
        {"r": r, "s": s}
    )
    return None if forged == "no proof" else replace(claim, proof=proof)


def revoke(forged, choose):
    """Play the first card that `choose` gives, whatever the rules say."""

    def forge(table, step):
        deal, held = step.deal, list(step.deal.held[step.seat])
        move = choose(deal.state, table.me.hand(deal, step.seat))[0]
        place = [table.me.card(deal, pair) for pair in held].index(DECK.index(move))
        del held[place]
        played = opening(table, step, DECK.index(move), place)
        return replace(played, avoidance=avoidance(table, step, move, held, forged))

    return forge


WHY = {"no proof": "is missing", "nothing": "holds a card that forbids the move"}
