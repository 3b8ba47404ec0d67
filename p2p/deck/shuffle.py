"""A re-encrypting shuffle, with the proof of Terelius and Wikström (Proofs of Restricted Shuffles, 2010).

The proof takes the form given in the CHVote specification (IACR ePrint 2017/325): GenShuffleProof and
CheckShuffleProof. docs/cryptography.md maps its symbols to the ones here.
"""

from collections.abc import Sequence
from functools import cache
from math import prod

from p2p.deck.group import (
    ORDER,
    Ciphertext,
    G,
    Invalid,
    Point,
    add,
    hash_to_point,
    hash_to_scalars,
    mul,
    random_scalar,
)
from p2p.deck.proof import Equation, Statement
from p2p.deck.seeds import CARDS
from p2p.i18n import _
from p2p.wire import Message

H = hash_to_point("chain", 0)
Hs = tuple(hash_to_point("generator", k) for k in range(CARDS))


class Shuffled(Message, frozen=True):
    """A shuffled deck `f`, with the commitments and the proof that it holds the same cards."""

    f: tuple[Ciphertext, ...]  # the pairs after the shuffle
    C: tuple[Point, ...]  # a commitment to the permutation
    D: tuple[Point, ...]  # a chain of commitments to the running product of the permuted challenges
    proof: bytes


def shuffle(context: bytes, key: Point, e: Sequence[Ciphertext], order: Sequence[int]) -> Shuffled:
    """Permute and re-encrypt: f_k = e_order[k] + t_k·(G, key)."""
    n = len(e)
    t, r, w = ([random_scalar() for _ in range(n)] for _ in range(3))
    f = tuple((add(e[i][0], mul(t[k], G)), add(e[i][1], mul(t[k], key))) for k, i in enumerate(order))
    C = tuple(add(mul(r[i], G), Hs[order.index(i)]) for i in range(n))
    u = challenges(context, key, e, f, C)
    v = [u[i] for i in order]

    chain, b = [H], 0
    for k in range(n):
        chain.append(add(mul(w[k], G), mul(v[k], chain[-1])))
        b = (w[k] + v[k] * b) % ORDER
    D = tuple(chain[1:])

    witness = {"a": sum(r), "b": b, "c": _dot(u, r), "d": _dot(v, t)}
    witness |= {f"v{k}": v[k] for k in range(n)} | {f"w{k}": w[k] for k in range(n)}
    # A fresh deck's first halves are all G, which evens out the first shuffler's work with the others'.
    logs = {f[k][0]: 1 + t[k] for k, i in enumerate(order) if e[i][0] == G}
    return Shuffled(f, C, D, is_shuffle(context, key, e, f, C, D).prove(witness, logs))


def check_shuffle(context: bytes, key: Point, e: Sequence[Ciphertext], shuffled: Shuffled) -> None:
    """Raise `Invalid` unless `shuffled` is proved to hold the same cards as `e`."""
    if not len(e) == len(shuffled.f) == len(shuffled.C) == len(shuffled.D):
        raise Invalid(_("the number of cards has changed"))
    is_shuffle(context, key, e, shuffled.f, shuffled.C, shuffled.D).check(shuffled.proof)


def challenges(
    context: bytes, key: Point, e: Sequence[Ciphertext], f: Sequence[Ciphertext], C: Sequence[Point]
) -> list[int]:
    """The scalars `u`, one for each pair, which the prover cannot know before it commits to `C`."""
    before, after = (b"".join(A + B for A, B in pairs) for pairs in (e, f))
    return hash_to_scalars(len(e), "shuffle", context, key, before, after, b"".join(C))


def is_shuffle(
    context: bytes,
    key: Point,
    e: Sequence[Ciphertext],
    f: Sequence[Ciphertext],
    C: Sequence[Point],
    D: Sequence[Point],
) -> Statement:
    """The statement that `f` is `e`, permuted as `C` commits and encrypted afresh."""
    n = range(len(e))
    u = challenges(context, key, e, f, C)
    chain = (H, *D)
    # Summed first, to spare 2n multiplications. The "permuted" equation validates each C_i.
    excess = [(1, add(*C)), (-1, _sum_of_Hs(len(e)))]
    equations = [
        # C commits to a matrix whose rows sum to one and which keeps the product of the u: a permutation.
        Equation("sum", excess, [("a", G)]),
        Equation("product", [(1, D[-1]), (-prod(u), H)], [("b", G)]),
        Equation("permuted", [(u[i], C[i]) for i in n], [("c", G), *((f"v{k}", Hs[k]) for k in n)]),
        # The same permutation takes e to f, in both halves of each pair.
        Equation("A", [(u[i], e[i][0]) for i in n], [(f"v{k}", f[k][0]) for k in n], minus=[("d", G)]),
        Equation("B", [(u[i], e[i][1]) for i in n], [(f"v{k}", f[k][1]) for k in n], minus=[("d", key)]),
        *(Equation(f"link {k}", [(1, D[k])], [(f"w{k}", G), (f"v{k}", chain[k])]) for k in n),
    ]
    return Statement("shuffle", context, equations)


@cache
def _sum_of_Hs(n: int) -> Point:
    """The sum of the first `n` generators."""
    return add(*Hs[:n])


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(x * y for x, y in zip(left, right, strict=True))
