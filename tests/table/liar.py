"""A device that makes up games of its own, and lies in its heartbeats."""

from msgspec.structs import replace

from p2p.table.messages import Heartbeat, Items, Note, Sequel, SignedNote, SignedSequel, Stance, Wishes, Yes
from p2p.table.secrets import Secrets
from p2p.table.table import Table
from p2p.wire import pack, unpack


def key_of(device):
    return unpack(device.secrets, Secrets).key


def signed_by(signers, sequel):
    return SignedSequel(sequel, tuple(key_of(device).sign(sequel.to_sign) for device in signers))


def sequel_of(signers, log, step=None, kind="forfeit", **changes):
    """These devices go on without all the rest, from any step of `log` that they like."""
    step = log.step if step is None else step
    slot, parent = log.slots[step], next(span.id for span in reversed(log.tables) if span.step <= step)
    present = tuple(log.number_of(device.id) for device in signers)
    sequel = Sequel(parent, step, slot.previous, slot.lineup.seats, (), present, (), kind)
    return signed_by(signers, replace(sequel, **changes))


def switch_to(device, items):
    """Restart it in a game of its own making. It keeps its journal, so it signs no step twice."""
    device.items = items
    return device.start(Table)


def heartbeat(device, **changes):
    """Its true one, but for these changes."""
    table, log = device.table, device.log
    true = Heartbeat(device.id.nonce, log.table, log.step, log.head, (), log.ended, (), (), Stance())
    table.notes._serial += 1
    serial = table.me.secrets.runs, table.notes._serial
    return SignedNote.sign(Note(log.charter.id, device.key, serial, replace(true, **changes)), table.me.key)


def lie(device, luck):
    """Tell one lie, to some of the others."""
    message = luck.choice([_false_place, _false_place, _false_answers, _own_sequel])(device, luck)
    for other in device.lan:
        if message and other is not device and luck.random() < 0.7:
            device.lan.post(device.number, other.number, pack(message))


def _false_place(device, luck):
    log, everyone = device.log, device.lan.charter.lineup.present
    step = max(0, log.step + luck.choice([-9, -1, 0, 1, 50]))
    return heartbeat(
        device,
        table=luck.choice([*(span.id for span in log.tables), luck.randbytes(32)]),
        step=step,
        head=log.slots[step].previous if step <= log.step else luck.randbytes(32),
        have=tuple(luck.sample(everyone, luck.randint(0, len(everyone)))),
        links=log.keys(*luck.sample(everyone, luck.randint(0, len(everyone)))),
        ended=luck.random() < 0.2,
    )


def _false_answers(device, luck):
    """A yes or a no to whatever anyone backs, soon taken back; or a wish that it does not mean."""
    backed = [
        stance.yes.sequel for stance in device.table.peers.stances(device.lan.now).values() if stance.yes
    ]
    sequel = luck.choice(backed) if backed else None
    signature = luck.choice([key_of(device).sign(sequel.to_sign), bytes(64)]) if sequel else None
    stances = [Stance(Wishes(returning=device.log.table)), Stance(gone=True)]
    stances += [Stance(yes=Yes(sequel, signature)), Stance(noes=(sequel.id,))] * 2 if sequel else []
    return heartbeat(device, stance=luck.choice(stances))


def _own_sequel(device, luck):
    log = device.log
    step = luck.choice([log.step, luck.randint(0, log.step)])
    if log.number_of(device.id) not in log.slots[step].lineup.present:
        return None
    sequel = sequel_of([device], log, step)
    return luck.choice([sequel, Items((sequel,), more=False)])
