"""One prover for every proof: "I know scalars that satisfy these linear equations between points".

This is the generalised Schnorr protocol (Maurer 2009), made non-interactive by Fiat-Shamir. A proof is the
challenge and then one response for each unknown, in order of first appearance, at 32 bytes each.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from p2p.deck.group import (
    G,
    Invalid,
    Point,
    combine,
    hash_to_scalar,
    random_scalar,
    read_scalar,
    scalar_bytes,
)
from p2p.i18n import _


@dataclass(frozen=True)
class Equation:
    """One linear relation between points, which the prover's unknowns satisfy.

    Σ scalar·point over `public` = Σ unknown·point over `secret` − Σ unknown·point over `minus`.
    """

    name: str
    public: Sequence[tuple[int, Point]]
    secret: Sequence[tuple[str, Point]]
    minus: Sequence[tuple[str, Point]] = ()

    def right_side(self, values: Mapping[str, int]) -> list[tuple[int, Point]]:
        """The terms of the right side, with these values for the unknowns."""
        added = [(values[unknown], point) for unknown, point in self.secret]
        return added + [(-values[unknown], point) for unknown, point in self.minus]


@dataclass(frozen=True)
class Statement:
    """The equations that one proof is about.

    `context` names the table, deal, author and log head, so that a proof holds in one place only.
    """

    label: str
    context: bytes
    equations: Sequence[Equation]

    def prove(self, witness: Mapping[str, int], logs: Mapping[Point, int] | None = None) -> bytes:
        """Prove the equations from the values of their unknowns.

        Each point in `logs` is that multiple of G, which spares a multiplication and changes no result.
        """
        nonces = {unknown: random_scalar() for unknown in self._unknowns}
        sides = [equation.right_side(nonces) for equation in self.equations]
        if logs:
            sides = [[(k * logs[P], G) if P in logs else (k, P) for k, P in side] for side in sides]
        challenge = self._challenge(list(map(combine, sides)))
        responses = (nonce + challenge * witness[unknown] for unknown, nonce in nonces.items())
        return b"".join(map(scalar_bytes, (challenge, *responses)))

    def check(self, proof: bytes) -> None:
        """Raise `Invalid` unless the proof holds. Every point in the equations is validated on the way."""
        unknowns = self._unknowns
        if len(proof) != 32 * (1 + len(unknowns)):
            raise Invalid(_("the proof has the wrong length"))
        challenge, *scalars = (read_scalar(proof[at : at + 32]) for at in range(0, len(proof), 32))
        responses = dict(zip(unknowns, scalars, strict=True))
        commitments = [
            combine(
                equation.right_side(responses) + [(-challenge * k, point) for k, point in equation.public]
            )
            for equation in self.equations
        ]
        if challenge != self._challenge(commitments):
            raise Invalid(_("the proof does not hold"))

    @cached_property
    def _unknowns(self) -> list[str]:
        """The names of the unknowns, in order of first appearance."""
        return list(dict.fromkeys(name for eq in self.equations for name, _ in (*eq.secret, *eq.minus)))

    def _challenge(self, commitments: Sequence[Point]) -> int:
        """The Fiat-Shamir hash of the context, every equation and every commitment."""
        number = {unknown: index.to_bytes(2, "big") for index, unknown in enumerate(self._unknowns)}
        parts = [self.context]
        for equation, commitment in zip(self.equations, commitments, strict=True):
            parts += [
                b"".join([scalar_bytes(scalar) + point for scalar, point in equation.public]),
                b"".join([number[unknown] + point for unknown, point in equation.secret]),
                b"".join([number[unknown] + point for unknown, point in equation.minus]),
                commitment,
            ]
        return hash_to_scalar(f"proof/{self.label}", *parts)
