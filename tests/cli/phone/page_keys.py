"""A page's half of the key exchange, for tests that speak as a page does or read what one says."""

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from cli.phone.channel import derive_ciphers

KNOWN_SECRET = bytes(range(32))


class PageKeys:
    def __init__(self, secret=None):
        self._secret = X25519PrivateKey.from_private_bytes(secret) if secret else X25519PrivateKey.generate()
        self.public = self._secret.public_key().public_bytes_raw()

    def ciphers(self, laptop_key):
        """Of what the page sends, and of what the laptop sends."""
        shared = self._secret.exchange(X25519PublicKey.from_public_bytes(laptop_key))
        return derive_ciphers(shared, self.public, laptop_key)
