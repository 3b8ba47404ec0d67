from random import Random

import pytest

from p2p.net.discovery import Sighting
from p2p.net.network import Address, BadAddress, claimed_addresses, parse_address


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("10.0.0.5", ("10.0.0.5", 47520)),
        (" Asha.local:9\n", ("asha.local", 9)),
        ("۱۰.۰.۰.۵:۸۰", ("10.0.0.5", 80)),
    ],
)
def test_an_address_as_it_is_typed(typed, address):
    assert parse_address(typed) == address


@pytest.mark.parametrize(
    "typed", ["", ":80", "pc:port", "pc:70000", "a b", "a..b", "pc/path", "[::1", "x" * 99]
)
def test_what_is_not_an_address(typed):
    with pytest.raises(BadAddress):
        parse_address(typed)


def test_a_peer_can_only_name_numbered_addresses():
    claims = ["example.invalid:80", "0.0.0.0:80", "224.0.0.1:80", "junk:", "10.0.0.5:1"]
    assert claimed_addresses(claims) == [Address("10.0.0.5", 1)]


def test_a_hostile_announcement_gives_nothing_but_an_address_a_key_and_two_digits():
    luck, real = Random(0), {b"key": b"ab" * 32, b"code": b"42", b"game": b"all-fours"}
    assert Sighting.read(["10.0.0.5"], 9, real) == Sighting(
        (Address("10.0.0.5", 9),), b"\xab" * 32, "42", True
    )
    for _ in range(2000):
        txt = {
            name: luck.choice([value, None, value + b"\n", luck.randbytes(len(value))])
            for name, value in real.items()
        }
        seen = Sighting.read(["10.0.0.5"] * luck.randrange(20), luck.choice([None, 9, 2**17]), txt)
        if seen:
            assert 0 < len(seen.addresses) <= 8 and seen.key in (None, b"\xab" * 32)
            assert seen.digits is None or (len(seen.digits) == 2 and seen.digits.isdigit())
