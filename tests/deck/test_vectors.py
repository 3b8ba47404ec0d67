"""Golden vectors for the cryptography. If one changes, old records no longer verify.

Each is checked against `p2p.deck`, and the derivations and the shuffle also against the plain integers of
`curve.py`. Each proof is stored with all its inputs. They are by the first device alone: it shuffles three
cards of a fresh deck, shares them, opens the first, and shows that the other two are not the forbidden ones.
"""

import json
from hashlib import sha256
from math import prod
from pathlib import Path
from types import SimpleNamespace

import pytest

from p2p.deck import cards, group, seeds, shuffle
from tests.deck.curve import BASE, L, plus, sha512, times, to_point, to_scalar

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_text(encoding="utf-8"))


def raw(written):
    if isinstance(written, dict):
        return {name: raw(value) for name, value in written.items()}
    if isinstance(written, int):
        return written
    return bytes.fromhex(written) if isinstance(written, str) else tuple(map(raw, written))


def positions(written):
    return [int(number) for number in written.split()]


PROOFS = {kind: SimpleNamespace(**raw(fields)) for kind, fields in VECTORS["proofs"].items()}
SHUFFLED = PROOFS["shuffle"]
CONTEXT, X = SHUFFLED.context, SHUFFLED.key


def test_the_cards():
    assert cards.M == raw(VECTORS["cards"]) == tuple(to_point("card", card) for card in range(52))


def test_the_generators():
    assert shuffle.H == raw(VECTORS["chain"]) == to_point("chain", 0)
    assert shuffle.Hs == raw(VECTORS["generators"]) == tuple(to_point("generator", k) for k in range(52))


def test_they_are_all_different_points_of_the_group():
    points = {group.G, shuffle.H, *shuffle.Hs, *cards.M}
    assert len(points) == 106
    assert all(map(group.is_point, points))


@pytest.mark.parametrize("place", range(4))
def test_what_a_seed_fixes(place):
    device, table = VECTORS["devices"][place], raw(VECTORS["table"])
    seed, x = raw(device["seed"]), int.from_bytes(raw(device["x"]), "little")
    committed = sha256(b"fourhand/1/commit" + table + bytes([0, 0, 0, 1, place]) + seed).digest()
    assert seeds.commitment(table, VECTORS["deal"], place, seed) == raw(device["commitment"]) == committed
    assert seeds.key_share(seed) == x == to_scalar("key", seed)
    assert group.mul(x, group.G) == raw(device["X"]) == times(x, BASE)
    by_hash = sorted((sha256(b"fourhand/1/order" + seed + bytes([at])).hexdigest(), at) for at in range(52))
    assert seeds.order(seed) == positions(device["order"]) == [at for _, at in by_hash]


def test_the_deck_of_four_seeds():
    first, second, third, fourth = (positions(device["order"]) for device in VECTORS["devices"])
    deck = seeds.deck_order(raw(device["seed"]) for device in VECTORS["devices"])
    assert deck == positions(VECTORS["deck"]) == [first[second[third[at]]] for at in fourth]


def test_a_stored_proof_of_each_kind_holds_for_the_inputs_stored_with_it():
    key, mix, shares, opened, avoid = (PROOFS[kind] for kind in ("key", "shuffle", "shares", "open", "avoid"))
    seeds.knows_key(key.context, key.X).check(key.proof)
    shuffle.check_shuffle(mix.context, mix.key, mix.e, shuffle.Shuffled(mix.f, mix.C, mix.D, mix.proof))
    cards.check_shares(shares.context, shares.X, shares.pairs, cards.Shares(shares.S, shares.proof))
    cards.opens_to(opened.context, opened.X, opened.pair, opened.card).check(opened.proof)
    claim = cards.Avoidance(avoid.R, avoid.T, avoid.U, avoid.proof)
    cards.check_avoidance(avoid.context, avoid.X, avoid.held, avoid.forbidden, claim)


def test_the_values_stored_along_the_way():
    x, shares = int.from_bytes(raw(VECTORS["devices"][0]["x"]), "little"), PROOFS["shares"]
    assert tuple(cards.decrypt(x, pair) for pair in SHUFFLED.f) == SHUFFLED.order
    root = sha512(
        "shares", shares.context, shares.X, b"".join(A for A, _ in shares.pairs), b"".join(shares.S)
    )
    z = [to_scalar("index", root, bytes([i])) for i in range(3)]
    assert [int.from_bytes(stored, "little") for stored in shares.z] == z


def test_the_stored_shuffle_passes_chvotes_check_shuffle_proof():
    """The published verifier in its own symbols, written additively. Only the hashing is this protocol's."""
    n, g, pk = range(3), BASE, X
    h, hs = to_point("chain", 0), [to_point("generator", i) for i in n]
    b, a = [g] * 3, [plus(to_point("card", i), pk) for i in n]
    b_tilde, a_tilde = zip(*SHUFFLED.f, strict=True)
    cs, chain = SHUFFLED.C, [h, *SHUFFLED.D]
    scalars = [int.from_bytes(SHUFFLED.proof[at : at + 32], "little") for at in range(0, 32 * 11, 32)]
    (c, s1, s2, s3), s_tilde, s4, s_hat = scalars[:4], scalars[4:7], scalars[7], scalars[8:]

    def weighted(weights, points):
        return plus(*map(times, weights, points))

    def joined(*columns):
        return b"".join(b"".join(row) for row in zip(*columns, strict=True))

    root = sha512("shuffle", CONTEXT, pk, joined(b, a), joined(b_tilde, a_tilde), joined(cs))
    u = [to_scalar("index", root, bytes([i])) for i in n]
    assert SHUFFLED.e == tuple(zip(b, a, strict=True))
    assert [int.from_bytes(stored, "little") for stored in SHUFFLED.u] == u
    c_bar = plus(*cs, times(-1, plus(*hs)))
    c_hat = plus(chain[-1], times(-prod(u), h))
    t1 = weighted([-c, s1], [c_bar, g])
    t2 = weighted([-c, s2], [c_hat, g])
    t3 = weighted([-c, s3, *s_tilde], [weighted(u, cs), g, *hs])
    t41 = weighted([-c, -s4, *s_tilde], [weighted(u, a), pk, *a_tilde])
    t42 = weighted([-c, -s4, *s_tilde], [weighted(u, b), g, *b_tilde])
    t_hat = [weighted([-c, s_hat[i], s_tilde[i]], [chain[i + 1], g, chain[i]]) for i in n]

    def public(weights, points):
        return joined([(weight % L).to_bytes(32, "little") for weight in weights], points)

    def secret(unknowns, points):
        return joined([unknown.to_bytes(2, "big") for unknown in unknowns], points)

    equations = [
        (public([1, -1], [plus(*cs), plus(*hs)]), secret([0], [g]), b"", t1),
        (public([1, -prod(u)], [chain[-1], h]), secret([1], [g]), b"", t2),
        (public(u, cs), secret([2, 3, 4, 5], [g, *hs]), b"", t3),
        (public(u, b), secret([3, 4, 5], b_tilde), secret([6], [g]), t42),
        (public(u, a), secret([3, 4, 5], a_tilde), secret([6], [pk]), t41),
        *((public([1], [chain[i + 1]]), secret([7 + i, 3 + i], [g, chain[i]]), b"", t_hat[i]) for i in n),
    ]
    assert c == to_scalar("proof/shuffle", CONTEXT, *(part for parts in equations for part in parts))
