"""Bad points and scalars: on their own, and then in every field of every proof."""

from functools import partial

import pytest
from msgspec.structs import replace

from p2p.deck import cards, group, seeds, shuffle
from p2p.deck.group import IDENTITY, ORDER, G, Invalid, is_point, mul
from p2p.wire import Malformed, Message, pack, unpack
from tests.deck import curve
from tests.deck.dealt import CARDS, CONTEXT, HAND, HELD, X, x

ORDER_8 = curve.times(curve.L, curve.encode(0, 3))
TORSION = [curve.times(k, ORDER_8) for k in range(1, 8)]
OFF_THE_CURVE = curve.encode(0, 2)
BAD_POINTS = {
    "the identity": [IDENTITY],
    "of small order": TORSION,
    "a good point plus one of small order": [curve.plus(X, point) for point in TORSION],
    "y not reduced": [curve.encode(sign, y) for y in range(curve.P + 1, 2**255) for sign in (0, 1)],
    "y of zero, not reduced": [curve.encode(sign, curve.P) for sign in (0, 1)],
    "minus zero for x": [curve.encode(1, 1), curve.encode(1, curve.P - 1)],
    "off the curve": [OFF_THE_CURVE],
}
# With the order-2 part that libsodium once overlooked (CVE-2025-69277).
ONE_OF_EACH = [points[0] for points in BAD_POINTS.values()] + [curve.plus(X, TORSION[3])]


def test_the_bad_points_are_what_they_are_called():
    assert len({*TORSION, IDENTITY}) == 8
    assert curve.times(8, ORDER_8) == IDENTITY
    assert curve.decode(OFF_THE_CURVE) is None


@pytest.mark.parametrize("kind", BAD_POINTS)
def test_a_bad_point_cannot_be_multiplied_even_by_zero(kind):
    for point in BAD_POINTS[kind]:
        assert not is_point(point)
        for scalar in (0, 1, 8, ORDER):
            with pytest.raises(Invalid):
                mul(scalar, point)
        with pytest.raises(Invalid):
            group.combine([(5, point), (-5, point), (1, G)])


@pytest.mark.parametrize("operation", [group.add, group.sub])
def test_adding_what_is_not_on_the_curve_is_a_refusal_and_no_crash(operation):
    with pytest.raises(Invalid):
        operation(G, OFF_THE_CURVE)


@pytest.mark.parametrize("point", [b"", X[:31], X + b"\0"])
def test_libsodium_is_never_handed_a_point_of_the_wrong_length(point):
    for operation in (partial(group.add, G), partial(group.sub, G), partial(mul, 3)):
        with pytest.raises(Invalid):
            operation(point)


@pytest.mark.parametrize("scalar", [0, 1, -1, 8, x, ORDER, ORDER + 1, x * x])
def test_multiplication_agrees_with_the_curves_definition(scalar):
    assert mul(scalar, G) == curve.times(scalar, curve.BASE)
    assert mul(scalar, X) == curve.times(scalar, X)


def test_no_two_lists_of_parts_hash_alike():
    lists = [("a", b"bc"), ("ab", b"c"), ("a", b"b", b"c"), ("a", b"bc", b""), ("abc",)]
    assert len({group.digest(*parts) for parts in lists}) == len(lists)


class Key(Message, frozen=True):
    X: group.Point
    proof: bytes


class Opening(Message, frozen=True):
    proof: bytes


MESSAGES = {
    "key": (
        Key(X, seeds.knows_key(CONTEXT, X).prove({"x": x})),
        lambda sent: seeds.knows_key(CONTEXT, sent.X).check(sent.proof),
    ),
    "shuffle": (
        shuffle.shuffle(CONTEXT, X, HAND[:3], [2, 0, 1]),
        partial(shuffle.check_shuffle, CONTEXT, X, HAND[:3]),
    ),
    "shares": (cards.make_shares(CONTEXT, x, HAND), partial(cards.check_shares, CONTEXT, X, HAND)),
    "open": (
        Opening(cards.opens_to(CONTEXT, X, HAND[0], CARDS[0]).prove({"x": x})),
        lambda sent: cards.opens_to(CONTEXT, X, HAND[0], CARDS[0]).check(sent.proof),
    ),
    "avoid": (
        cards.make_avoidance(CONTEXT, x, HELD, [1, 2]),
        partial(cards.check_avoidance, CONTEXT, X, HAND, [1, 2]),
    ),
}
POINT_FIELDS = [
    (name, field)
    for name, (sent, _) in MESSAGES.items()
    for field in sent.__struct_fields__
    if field != "proof"
]


def with_each_point_replaced(value, point):
    if isinstance(value, bytes):
        yield point
        return
    for at, item in enumerate(value):
        for changed in with_each_point_replaced(item, point):
            yield (*value[:at], changed, *value[at + 1 :])


@pytest.mark.parametrize("name", MESSAGES)
def test_the_untouched_message_survives_the_wire(name):
    sent, check = MESSAGES[name]
    check(unpack(pack(sent), type(sent)))


@pytest.mark.parametrize(("name", "field"), POINT_FIELDS)
def test_a_bad_point_is_refused_as_such_in_every_place(name, field):
    """Any change would spoil the hash, so the reason matters. Multiplying by zeros must validate too."""
    sent, check = MESSAGES[name]
    for point in ONE_OF_EACH:
        for value in with_each_point_replaced(getattr(sent, field), point):
            for proof in (sent.proof, bytes(len(sent.proof))):
                with pytest.raises(Invalid, match="not in the group"):
                    check(replace(sent, **{field: value}, proof=proof))


@pytest.mark.parametrize(("name", "field"), POINT_FIELDS)
def test_a_point_of_the_wrong_length_never_gets_past_the_wire(name, field):
    sent, _ = MESSAGES[name]
    for point in (b"", X[:31], X + b"\0"):
        for value in with_each_point_replaced(getattr(sent, field), point):
            with pytest.raises(Malformed):
                unpack(pack(replace(sent, **{field: value})), type(sent))


@pytest.mark.parametrize(("name", "field"), [at for at in POINT_FIELDS if at[1] not in ("X", "R")])
def test_a_list_of_the_wrong_length_is_refused(name, field):
    sent, check = MESSAGES[name]
    points = getattr(sent, field)
    for value in ((), points[:-1], (*points, points[0])):
        with pytest.raises(Invalid, match=r"number of|leaves cards out"):
            check(replace(sent, **{field: value}))


@pytest.mark.parametrize("name", MESSAGES)
def test_each_scalar_must_be_reduced_and_right(name):
    sent, check = MESSAGES[name]
    for at in range(0, len(sent.proof), 32):
        scalar = int.from_bytes(sent.proof[at : at + 32], "little")
        for changed, reason in (
            (scalar + ORDER, "not reduced"),
            (ORDER, "not reduced"),
            (2**256 - 1, "not reduced"),
            (0, "does not hold"),
            ((scalar + 1) % ORDER, "does not hold"),
        ):
            proof = sent.proof[:at] + changed.to_bytes(32, "little") + sent.proof[at + 32 :]
            with pytest.raises(Invalid, match=reason):
                check(replace(sent, proof=proof))


@pytest.mark.parametrize("name", MESSAGES)
def test_a_proof_of_the_wrong_length_is_refused(name):
    sent, check = MESSAGES[name]
    for proof in (b"", sent.proof[:-1], sent.proof[:-32], sent.proof + bytes(32)):
        with pytest.raises(Invalid, match="wrong length"):
            check(replace(sent, proof=proof))
