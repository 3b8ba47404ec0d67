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
CHARTER, MATCH = bytes.fromhex(VECTORS["charter"]), bytes.fromhex(VECTORS["match"])
KEYS = [Ed25519PrivateKey.from_private_bytes(bytes.fromhex(each)) for each in VECTORS["identities"]]
SECRETS = list(map(bytes.fromhex, VECTORS["secrets"]))


def H(*parts):
    return sha256(b"".join(parts)).digest()


def test_the_charter():
    version, _, devices, seats, score, _ = unpackb(CHARTER)
    assert (version, H(CHARTER), score, seats[2]) == (3, MATCH, [0, 0], ["Cy", "bot", None, "easy"])
    nonces = (hmac.digest(secret, b"fourhand/3/nonce", "sha256") for secret in SECRETS)
    assert devices == [
        [key.public_key().public_bytes_raw(), nonce] for key, nonce in zip(KEYS, nonces, strict=True)
    ]


def test_each_signature_and_head_by_the_manual():
    head, step, payloads, began = MATCH, 0, {}, None
    for item in VECTORS["items"]:
        tag, content, signed = unpackb(bytes.fromhex(item["frame"]))
        assert item["step"] == step
        if item["what"] == "sequel":
            assert tag == 8 and content[:3] == [MATCH, step, head] and content[4:] == [[], [0], [], "redeal"]
            head = H(b"fourhand/1/sequel", head, H(packb(content)))
            assert signed == [KEYS[0].sign(b"fourhand/3/sequel" + head)]
        else:
            match, at, previous, author, body = unpackb(content)
            assert (tag, match, at, previous) == (1, MATCH, step, head)
            assert signed == KEYS[author].sign(b"fourhand/1/entry" + content)
            began = head if item["what"] == "Commit" else began
            if item["what"] == "Reveal":
                assert unpackb(body) == hmac.digest(SECRETS[author], b"fourhand/2/seed" + began, "sha256")
            payloads[author] = content
            if len(payloads) == 2:
                head, step, payloads = (
                    H(b"fourhand/1/step", head, H(payloads[0]), H(payloads[1])),
                    step + 1,
                    {},
                )
        assert head.hex() == item["head_after"]


def test_a_heartbeat():
    tag, payload, signature = unpackb(bytes.fromhex(VECTORS["heartbeat"]))
    match, key, _, body = unpackb(payload)
    assert (tag, match, key, body[0], body[2]) == (
        9,
        MATCH,
        KEYS[1].public_key().public_bytes_raw(),
        "beat",
        MATCH,
    )
    assert signature == KEYS[1].sign(b"fourhand/3/note" + payload)


def test_the_log_reaches_the_same_heads():
    told = []
    log = Log(Charter.read(CHARTER), told.append)
    for item in VECTORS["items"]:
        log.add(read_item(bytes.fromhex(item["frame"])))
        assert log.head.hex() == item["head_after"]
    assert [event.dealer for event in told if isinstance(event, Cut)] == [VECTORS["first_dealer"]]
