"""`vectors.json` follows from docs/protocol.md alone, and the log agrees with it."""

import hmac
import json
from hashlib import sha256
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgpack import packb, unpackb

from p2p.table.charter import Charter
from p2p.table.events import Cut
from p2p.table.log import Log
from p2p.table.record import read_item

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_text(encoding="utf-8"))
CHARTER, TABLE = bytes.fromhex(VECTORS["charter"]), bytes.fromhex(VECTORS["table"])
IDENTITIES = list(map(bytes.fromhex, VECTORS["identities"]))
LABELS = {1: b"fourhand/1/entry", 2: b"fourhand/1/ballot", 3: b"fourhand/1/note", 5: b"fourhand/2/consent"}


def H(*parts):
    return sha256(b"".join(parts)).digest()


def opened(tag, payload, signature):
    fields = unpackb(payload)
    key = Ed25519PrivateKey.from_private_bytes(IDENTITIES[fields[3 if tag == 1 else 1]])
    assert fields[0] == TABLE and key.sign(LABELS[tag] + payload) == signature
    return fields


def test_the_charter_and_its_rematch():
    version, terms, _, keys, seats, opening = unpackb(CHARTER)
    assert (version, H(CHARTER), opening) == (2, TABLE, [[0, 0], None, [0, 0]])
    rematch = packb([version, terms, H(b"fourhand/1/rematch", TABLE), keys, seats, opening])
    assert H(rematch).hex() == VECTORS["rematch"] == Charter.read(CHARTER).rematch().id.hex()


def test_each_signature_and_head_by_the_manual():
    head, step, active, payloads, began = TABLE, 0, [0, 1], {}, None
    for item in VECTORS["items"]:
        message = unpackb(bytes.fromhex(item["frame"]))
        assert item["step"] == step
        if item["what"] == "drop":
            ((_, _, proposal, yes),) = (opened(*ballot) for ballot in message[1])
            assert yes and proposal[:3] == [step, head, [1]]
            head = branch = H(b"fourhand/1/drop", head, H(packb(proposal)))
            step, active, payloads = step + 1, [0], {}
        else:
            _, at, previous, author, body = opened(*message)
            assert (at, previous) == (step, head)
            began = head if item["what"] == "Commit" else began
            if item["what"] == "Reveal":
                assert unpackb(body) == hmac.digest(IDENTITIES[author], b"fourhand/2/seed" + began, "sha256")
            payloads[author] = message[1]
            if sorted(payloads) == active:
                head = H(b"fourhand/1/step", head, *(H(payloads[device]) for device in active))
                step, payloads = step + 1, {}
        assert head.hex() == item["head_after"]
    assert opened(*unpackb(bytes.fromhex(VECTORS["return"])))[3] == ["return", branch]
    assert opened(*unpackb(bytes.fromhex(VECTORS["consent"])))[2] == [bytes(32), branch]


def test_the_log_reaches_the_same_heads():
    told = []
    log = Log(Charter.read(CHARTER), told.append)
    for item in VECTORS["items"]:
        log.add(read_item(bytes.fromhex(item["frame"])))
        assert log.head.hex() == item["head_after"]
    assert [event.dealer for event in told if isinstance(event, Cut)] == [VECTORS["first_dealer"]]
