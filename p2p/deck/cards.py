"""Cards as points, and the proofs that deal one, play one, and show that a hand avoids a set.

A card is its number, 0 to 51. `X = x·G` is always the key share of the device that makes the proof.
"""

from collections.abc import Sequence

from p2p.deck.group import (
    Ciphertext,
    G,
    Invalid,
    Point,
    add,
    combine,
    hash_to_point,
    hash_to_scalars,
    mul,
    random_scalar,
    sub,
)
from p2p.deck.proof import Equation, Statement
from p2p.deck.seeds import CARDS
from p2p.i18n import _
from p2p.wire import Message

M = tuple(hash_to_point("card", card) for card in range(CARDS))
_CARD_AT = {point: card for card, point in enumerate(M)}


def fresh_deck(key: Point) -> tuple[Ciphertext, ...]:
    """The cards in order, each encrypted under `key` with no randomness."""
    return tuple((G, add(point, key)) for point in M)


def read_card(point: Point) -> int:
    """The card that a point stands for. Raises `Invalid` if it is none."""
    if point not in _CARD_AT:
        raise Invalid(_("it does not decrypt to a card"))
    return _CARD_AT[point]


def decrypt(x: int, pair: Ciphertext) -> int:
    """The card in a pair that is under the key `x·G`. Raises `Invalid` if it holds none."""
    return read_card(sub(pair[1], mul(x, pair[0])))


# Dealing: each device takes its layer of encryption off other people's cards.


class Shares(Message, frozen=True):
    """One device's decryption shares for some cards, with the proof that its key made them."""

    S: tuple[Point, ...]  # S_i = x·A_i
    proof: bytes


def are_shares(context: bytes, X: Point, pairs: Sequence[Ciphertext], S: Sequence[Point]) -> Statement:
    """The statement that `X`'s key made the shares: one Chaum-Pedersen proof, of a random combination."""
    A = [pair[0] for pair in pairs]
    z = hash_to_scalars(len(A), "shares", context, X, b"".join(A), b"".join(S))
    equations = [Equation("X", [(1, X)], [("x", G)])]
    if pairs:
        equations.append(
            Equation("S", list(zip(z, S, strict=True)), [("x", combine(zip(z, A, strict=True)))])
        )
    return Statement("shares", context, equations)


def make_shares(context: bytes, x: int, pairs: Sequence[Ciphertext]) -> Shares:
    """This key's decryption share of each pair, with their proof."""
    S = tuple(mul(x, A) for A, _ in pairs)
    return Shares(S, are_shares(context, mul(x, G), pairs, S).prove({"x": x}))


def check_shares(context: bytes, X: Point, pairs: Sequence[Ciphertext], shares: Shares) -> None:
    """Raise `Invalid` unless these are `X`'s decryption shares of the pairs."""
    if len(shares.S) != len(pairs):
        raise Invalid(_("the number of shares is wrong"))
    are_shares(context, X, pairs, shares.S).check(shares.proof)


# Playing: the owner opens one pair of its hand.


def opens_to(context: bytes, X: Point, pair: Ciphertext, card: int) -> Statement:
    """The statement that a pair under `X` holds this card: a Chaum-Pedersen proof of decryption."""
    A, B = pair
    equations = [Equation("X", [(1, X)], [("x", G)]), Equation("M", [(1, sub(B, M[card]))], [("x", A)])]
    return Statement("open", context, equations)


# Following: the rest of the hand holds none of the forbidden cards.


class Avoidance(Message, frozen=True):
    """The forbidden cards and the cards still held, all multiplied by one secret `r`."""

    R: Point  # r·G, which shows that r is not zero
    T: tuple[Point, ...]  # r·M_j for each forbidden card
    U: tuple[Point, ...]  # r·B_i − s·A_i for each pair held, with s = r·x: so r times its card
    proof: bytes


def is_blinded(
    context: bytes, X: Point, held: Sequence[Ciphertext], forbidden: Sequence[int], claim: Avoidance
) -> Statement:
    """The statement that one secret multiplied the forbidden cards and the cards held alike."""
    equations = [
        Equation("R", [(1, claim.R)], [("r", G)]),
        Equation("s", [], [("r", X)], minus=[("s", G)]),
        *(Equation(f"T {j}", [(1, claim.T[j])], [("r", M[card])]) for j, card in enumerate(forbidden)),
        *(
            Equation(f"U {i}", [(1, claim.U[i])], [("r", B)], minus=[("s", A)])
            for i, (A, B) in enumerate(held)
        ),
    ]
    return Statement("avoid", context, equations)


def make_avoidance(
    context: bytes, x: int, held: Sequence[tuple[Ciphertext, int]], forbidden: Sequence[int]
) -> Avoidance:
    """Prove that no card held is forbidden.

    `held` gives each pair with its card, which the owner knows, and which saves a multiplication.
    """
    r = random_scalar()
    R, T, U = mul(r, G), tuple(mul(r, M[j]) for j in forbidden), tuple(mul(r, M[card]) for _, card in held)
    statement = is_blinded(context, mul(x, G), [pair for pair, _ in held], forbidden, Avoidance(R, T, U, b""))
    return Avoidance(R, T, U, statement.prove({"r": r, "s": r * x}))


def check_avoidance(
    context: bytes, X: Point, held: Sequence[Ciphertext], forbidden: Sequence[int], claim: Avoidance
) -> None:
    """Raise `Invalid` unless the claim proves that no pair held is a forbidden card."""
    if len(claim.T) != len(forbidden) or len(claim.U) != len(held):
        raise Invalid(_("the proof leaves cards out"))
    is_blinded(context, X, held, forbidden, claim).check(claim.proof)
    if not set(claim.T).isdisjoint(claim.U):
        raise Invalid(_("the hand holds a card that forbids the move"))
