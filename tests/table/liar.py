"""A device that lies in everything outside the log: heartbeats, ballots, drops, consents and returns."""

from msgspec.structs import replace

from p2p.table.messages import (
    Ballot,
    Consent,
    Drop,
    Proposal,
    Pulse,
    Return,
    SignedBallot,
    SignedConsent,
)
from p2p.table.secrets import Secrets
from p2p.table.table import Table
from p2p.wire import pack, unpack


def ballot(device, proposal, yes=True):
    key = unpack(device.secrets, Secrets).key
    return SignedBallot.sign(Ballot(device.lan.charter.id, device.number, proposal, yes), key)


def drop_by(signers, log, step=None, redeal=False):
    """These devices drop all the rest, at any step of `log` that they like."""
    step = log.step if step is None else step
    absent = tuple(d for d in log.slots[step].active if d not in [signer.number for signer in signers])
    proposal = Proposal(step, log.slots[step].previous, absent, redeal, 0)
    return Drop(tuple(ballot(signer, proposal) for signer in signers))


def switch_to(device, items):
    """Restart it in a game of its own making. It keeps its journal, so it signs no step twice."""
    secrets = replace(unpack(device.secrets, Secrets), ballots=[], left=[], consents=[])
    device.secrets, device.items = pack(secrets), items
    return device.start(Table)


def lie(device, luck):
    """Tell one lie, to some of the others."""
    for message in luck.choice([_false_pulse, _false_pulse, _two_votes, _own_drop, _consent, _return])(
        device, luck
    ):
        for other in device.lan:
            if other is not device and luck.random() < 0.7:
                device.lan.post(device.number, other.number, pack(message))


def _false_pulse(device, luck):
    log, everyone = device.log, device.lan.charter.devices
    step = max(0, log.step + luck.choice([-9, -1, 0, 1, 50]))
    head = log.slots[step].previous if step <= log.step else luck.randbytes(32)
    branch = luck.choice([log.branch, log.charter.id, luck.randbytes(32)])
    have, links = (tuple(luck.sample(everyone, luck.randint(0, len(everyone)))) for _ in range(2))
    yield device.table.notes.sign(Pulse(step, head, branch, have, luck.random() < 0.2, links, ()))


def _two_votes(device, luck):
    log = device.log
    others = [other for other in log.script.active if other != device.number]
    if others:
        own = Proposal(log.step, log.head, (luck.choice(others),), luck.random() < 0.5, luck.randrange(3))
        proposal = luck.choice([own, *device.table.voting.votes.open])
        yield ballot(device, proposal, True)
        yield ballot(device, proposal, False)


def _own_drop(device, luck):
    log = device.log
    step = luck.choice([log.step, luck.randint(0, log.step)])
    if device.number in log.slots[step].active and len(log.slots[step].active) > 2:
        yield drop_by([device], log, step)


def _consent(device, luck):
    log, meeting = device.log, device.table.meetings.current
    games = meeting.games if meeting else tuple(sorted([log.branch, luck.randbytes(32)]))
    consent = Consent(log.charter.id, device.number, games, luck.random() < 0.5)
    yield SignedConsent.sign(consent, device.table.me.key)


def _return(device, luck):
    yield device.table.notes.sign(Return(luck.choice([device.log.branch, luck.randbytes(32)])))
