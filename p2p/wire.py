"""Typed messages to msgpack and back, within fixed limits: for frames, log entries and stored files."""

from typing import Annotated, Any

import msgpack
import msgspec

from p2p.i18n import _

PROTOCOL = 3  # of every link, and of the charter of a new match; it rises with the rules' `EDITION`
MAX_MESSAGE = 64 * 1024  # the largest real one, a shuffle, is about 11 kB
MAX_ITEMS = 512  # in one array or map

Bytes32 = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]
Signature = Annotated[bytes, msgspec.Meta(min_length=64, max_length=64)]


class Malformed(ValueError):
    """These bytes are not the message that was expected."""


class Message(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """The base of every typed message.

    Travels as an array of its fields, after its tag if it has one. Its type bounds how deep it nests.
    """


def pack(message: object) -> bytes:
    """Encode a message. Any translatable text in it goes as plain English."""
    return msgpack.packb(msgspec.to_builtins(message, builtin_types=(bytes,), enc_hook=str.__str__))


def unpack(data: bytes, expected: Any) -> Any:
    """Decode `data` as `expected`, a type or a union of tagged messages. Raises `Malformed`."""
    if len(data) > MAX_MESSAGE:
        raise Malformed(_("it is too large"))
    try:
        plain = msgpack.unpackb(data, max_ext_len=0, max_array_len=MAX_ITEMS, max_map_len=MAX_ITEMS)
        return msgspec.convert(plain, expected, builtin_types=(bytes,))
    except (ValueError, msgpack.UnpackException, msgspec.ValidationError) as error:
        # The libraries' own messages can quote the bytes, which are a stranger's.
        raise Malformed(_("it is not well formed")) from error
