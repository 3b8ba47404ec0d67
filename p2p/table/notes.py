"""Sending and hearing what is said outside the log: heartbeats and table talk."""

from collections import defaultdict

from p2p.engine.cards import SEATS
from p2p.rate import TokenBucket
from p2p.table import events
from p2p.table.log import Log
from p2p.table.messages import Heartbeat, Note, SignedNote, Stance, Talk
from p2p.table.outbox import Outbox
from p2p.table.peers import HEARTBEAT, Peers
from p2p.table.secrets import LocalKeys
from p2p.table.signing import check_signature
from p2p.text import MAX_TALK, TALK_A_SECOND, TALK_BURST, clean

NO_TABLE = bytes(32)  # in the heartbeat of a device that cannot play, and is not to be waited for


class Notes:
    """Signs this device's notes, and checks, limits and passes on everyone else's."""

    def __init__(self, me: LocalKeys, peers: Peers, outbox: Outbox) -> None:
        self.addresses: tuple[str, ...] = ()  # where this device listens
        self._me, self._peers, self._outbox = me, peers, outbox
        self._serial = 0
        self._last: tuple[object, ...] = ()
        self._next_at = float("-inf")
        self._strangers = defaultdict[bytes, TokenBucket](lambda: TokenBucket(per_second=0.5, burst=8))
        self._talk = [TokenBucket(TALK_A_SECOND, TALK_BURST) for _ in SEATS]

    def send_heartbeat(self, log: Log, stance: Stance, playing: bool, now: float) -> None:
        """Send a heartbeat if one is due, or there is something new to say in it."""
        table = log.table if playing else NO_TABLE
        news = table, log.ended, stance, self._outbox.links
        if news == self._last and now < self._next_at:
            return
        self._last, self._next_at = news, now + HEARTBEAT
        if self._outbox.links:
            players = dict.fromkeys((*log.keys(*log.lineup.present), *log.tables[-1].members))
            links = tuple(key for key in players if key in self._outbox.links)[:8]
            have, nonce = tuple(log.slots[-1].entries), self._me.id.nonce
            self._send(
                log,
                Heartbeat(nonce, table, log.step, log.head, have, log.ended, links, self.addresses, stance),
            )

    def say(self, log: Log, seat: int, text: str, now: float) -> None:
        talk = Talk(seat, clean(text, MAX_TALK))
        if self._show(log, talk, self._me.id.key, now):
            self._send(log, talk)

    def receive(self, signed: SignedNote, via: bytes, log: Log, now: float) -> Heartbeat | None:
        """Check a note, pass it on and act on it. Returns a heartbeat that is news. Raises `Malformed`."""
        note = signed.peek()
        body, known = note.body, self._peers.get(note.key)
        if note.match != log.charter.id or note.key == self._me.id.key:
            return None
        if known and note.serial <= known.serials.get(type(body), (-1, 0)):
            return None
        has_a_part = _has_a_part(note, log)
        if via != note.key and not has_a_part:
            return None
        if not known and via != note.key and not self._strangers[via].take(now):
            return None
        signed.check(note.key)
        if isinstance(body, Heartbeat) and (yes := body.stance.yes):
            check_signature(note.key, yes.signature, yes.sequel.to_sign)
        peer = self._peers.add(note.key, keep=log.keys(*range(len(log.devices))))
        if not peer.notes.take(now):
            return None
        peer.serials[type(body)] = note.serial
        if has_a_part:
            self._outbox.relay(signed, note.key, via)
        if isinstance(body, Talk):
            self._show(log, Talk(body.seat, clean(body.text, MAX_TALK)), note.key, now)
            return None
        self._tell_of(note.key, body, known.heartbeat if known and known.is_heard(now) else None, log)
        peer.heartbeat, peer.heard_at, peer.via = body, now, via
        return body

    def _send(self, log: Log, body: Heartbeat | Talk) -> None:
        self._serial += 1
        note = Note(log.charter.id, self._me.id.key, (self._me.secrets.runs, self._serial), body)
        self._outbox.broadcast(SignedNote.sign(note, self._me.key))

    def _show(self, log: Log, talk: Talk, author: bytes, now: float) -> bool:
        """Tell of a line of talk. False if it is empty, comes too fast, or is not from that seat's device."""
        owner = log.lineup.seats[talk.seat].device
        if (
            not talk.text
            or owner is None
            or log.devices[owner].key != author
            or not self._talk[talk.seat].take(now)
        ):
            return False
        self._outbox.tell(events.Said(talk.seat, talk.text))
        return True

    def _tell_of(self, key: bytes, beat: Heartbeat, before: Heartbeat | None, log: Log) -> None:
        """Tell if this heartbeat shows that a player has walked out, or is heard again at another table."""
        numbers = [
            n for n, device in enumerate(log.devices) if (device.key, device.nonce) == (key, beat.nonce)
        ]
        if log.ended or not (seats := log.lineup.seats_of(*numbers)):
            return
        if beat.stance.gone and not (before and before.stance.gone):
            self._outbox.tell(events.WalkedOut(log.lineup.owned_by(*numbers)))
        elif not before and (beat.table != log.table or numbers[0] in log.flow.away):
            self._outbox.tell(events.Reached(seats))


def _has_a_part(note: Note, log: Log) -> bool:
    """Whether the author has held a seat or asks for one. An onlooker's notes concern only its neighbours."""
    bids = isinstance(note.body, Heartbeat) and note.body.stance.wishes.bids
    return bool(bids) or any(device.key == note.key for device in log.devices)
