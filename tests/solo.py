"""A fair match on one device, with no room around it, for tests of what shows a match."""

import os

from p2p.device import loading
from p2p.device.fair_match import FairMatch
from p2p.device.home import Home
from p2p.table.charter import Charter, Terms
from p2p.table.secrets import Secrets
from tests.device.loopback import seat_of


def play_here(rules, players, copy=None, score=(0, 0)):
    secrets = Secrets.new(os.urandom(32))
    charter = Charter.write(
        Terms.of(rules, hints=True), [secrets.id], [seat_of(who, 0) for who in players], score
    )
    own = {seat: who for seat, who in enumerate(players) if charter.seats[seat].device == 0}
    return FairMatch(
        loading.begin(charter, secrets, own, copy), {who.name: who for who in own.values()}, None
    )


def resume_here():
    return FairMatch(loading.resume(Home().resumable()[0], None), {}, None)
