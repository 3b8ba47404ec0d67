"""The encryption of one connection to a page. `page/channel.js` is its other end.

1. The page sends a fresh X25519 public key (RFC 7748), and the laptop answers with one of its own.
2. The first ChaCha20 block under their shared secret, with `LABEL` as its nonce, is two keys: the page's,
   then the laptop's. NaCl's `crypto_box` likewise hashes the secret with its cipher's core, and it spares
   the page a hash function.
3. Every later frame is one JSON object under ChaCha20-Poly1305 (RFC 8439). Its nonce is the number of frames
   that its sender has encrypted before, so a frame that is replayed, dropped or out of order does not open.
   Its associated data is both public keys.

Each object is first padded with spaces. Otherwise the length of a turn would tell how many cards are legal,
and so how many of the suit led are in the hand.

Neither end is authenticated, since whoever could pose as the laptop could as well replace the page.
"""

from itertools import count

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.ciphers.algorithms import ChaCha20

LABEL = b"fourhand/pg1"

# Bytes.
KEY_SIZE, TAG_SIZE, NONCE_SIZE = 32, 16, 12
REQUEST_SIZE = 1024  # of every request; the longest real one is a line of talk
MESSAGE_BLOCK = 2560  # a message to a page is a multiple of this, and any turn fits in one


class FrameCipher:
    """One direction of a connection, as its sender or its receiver holds it."""

    def __init__(self, key: bytes, public_keys: bytes, block: int) -> None:
        self._cipher, self._public_keys, self._block = ChaCha20Poly1305(key), public_keys, block
        self._nonces = (number.to_bytes(NONCE_SIZE, "little") for number in count())

    def encrypt(self, text: bytes) -> bytes:
        padding = b" " * (-len(text) % self._block)
        return self._cipher.encrypt(next(self._nonces), text + padding, self._public_keys)

    def decrypt(self, frame: bytes) -> bytes:
        """The padded text. Raises `ValueError` unless this is the very next frame that was sent."""
        try:
            return self._cipher.decrypt(next(self._nonces), frame, self._public_keys)
        except InvalidTag as error:
            raise ValueError from error


def derive_ciphers(shared: bytes, page_key: bytes, laptop_key: bytes) -> tuple[FrameCipher, FrameCipher]:
    """The cipher of what the page sends, and that of what the laptop sends."""
    first_block = bytes(4) + LABEL
    keys = Cipher(ChaCha20(shared, first_block), mode=None).encryptor().update(bytes(2 * KEY_SIZE))
    return (
        FrameCipher(keys[:KEY_SIZE], page_key + laptop_key, REQUEST_SIZE),
        FrameCipher(keys[KEY_SIZE:], page_key + laptop_key, MESSAGE_BLOCK),
    )


class Channel:
    """The laptop's end, made from the page's first frame. Raises `ValueError` if that is no usable key."""

    def __init__(self, page_key: bytes) -> None:
        secret = X25519PrivateKey.generate()
        shared = secret.exchange(X25519PublicKey.from_public_bytes(page_key))
        self.public_key = secret.public_key().public_bytes_raw()
        self._from_page, self._to_page = derive_ciphers(shared, page_key, self.public_key)

    def encrypt(self, message: bytes) -> bytes:
        return self._to_page.encrypt(message)

    def decrypt(self, frame: bytes) -> bytes:
        """The page's next request. Raises `ValueError` for anything else."""
        if len(frame) != REQUEST_SIZE + TAG_SIZE:
            raise ValueError
        return self._from_page.decrypt(frame)
