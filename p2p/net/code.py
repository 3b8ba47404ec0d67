"""The code that lets a friend in, and the link that carries it with an address."""

from __future__ import annotations

import re
import secrets
from dataclasses import dataclass

from p2p.net.network import Address, parse_address
from p2p.text import clean, western_digits

SCHEME = "fourhand://"


class BadCode(ValueError):
    """What was typed is not a code. The message quotes what was typed."""


@dataclass(frozen=True)
class Code:
    """A room's code.

    Eight digits. The first two are announced and pick the table; the other six are the secret.
    """

    digits: str

    @classmethod
    def new(cls) -> Code:
        return cls(f"{secrets.randbelow(10**8):08}")

    @classmethod
    def parse(cls, typed: str) -> Code:
        """Read a code in any script's digits, ignoring spaces and punctuation. Raises `BadCode`."""
        digits = re.sub(r"[\W_]", "", western_digits(typed))
        if not re.fullmatch(r"[0-9]{8}", digits):
            raise BadCode(clean(typed, 60))
        return cls(digits)

    @property
    def public(self) -> str:
        """The two digits that are announced."""
        return self.digits[:2]

    def __str__(self) -> str:
        return f"{self.public}-{self.digits[2:5]}-{self.digits[5:]}"


def link_to(address: Address, code: Code | None) -> str:
    """The `fourhand://` link that joins the table at that address."""
    return f"{SCHEME}{address}/{code or ''}"


def parse_invitation(typed: str) -> tuple[Address | None, Code | None]:
    """Read a code or a link. The link to an open table has no code."""
    link = re.search(re.escape(SCHEME) + r"([^/]*)/?(.*)", clean(typed, 400), re.IGNORECASE)
    if not link:
        return None, Code.parse(typed)
    return parse_address(link[1]), Code.parse(link[2]) if re.search(r"\w", link[2]) else None
