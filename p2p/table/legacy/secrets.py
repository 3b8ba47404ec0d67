"""A device's secrets as formats 1 and 2 stored them."""

from typing import Any

import msgspec

from p2p.table.legacy.charters import NO_NONCE
from p2p.table.secrets import Secrets
from p2p.wire import Bytes32, unpack


class OldSecrets(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """The stored fields, of which `ballots`, `left` and `consents` are no longer used."""

    identity: Bytes32
    runs: int
    seeds: dict[bytes, Bytes32]
    ballots: list[Any]  # these three bound a device to a vote, and a yes no longer binds
    left: list[Any] = []
    consents: list[Any] = []


def read_old_secrets(data: bytes) -> Secrets:
    """Convert secrets of format 1 or 2.

    Its seeds follow from its identity, so that stays the match's secret. Raises `Malformed`.
    """
    old: OldSecrets = unpack(data, OldSecrets)
    return Secrets(old.identity, old.identity, NO_NONCE, old.runs, old.seeds)
