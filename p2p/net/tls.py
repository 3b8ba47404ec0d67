"""TLS 1.3 with no authority. The listener's certificate is only a wrapper for its identity key."""

import ssl
from datetime import datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


def listening_context(key: Ed25519PrivateKey) -> ssl.SSLContext:
    """A TLS server's context, with a self-signed certificate for that key."""
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "fourhand")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=1,
        not_valid_before=datetime(2000, 1, 1),
        not_valid_after=datetime(9999, 12, 31),
    ).sign(key, None)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version, context.num_tickets = ssl.TLSVersion.TLSv1_3, 0
    # `ssl` loads keys only from files. This folder is its owner's alone, and is gone at once.
    with TemporaryDirectory() as folder:
        file = Path(folder, "identity.pem")
        file.touch(mode=0o600)
        private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        file.write_bytes(private + certificate.public_bytes(Encoding.PEM))
        context.load_cert_chain(file)
    return context


@cache
def dialling_context() -> ssl.SSLContext:
    """A TLS client's context, which accepts any certificate.

    TLS still proves that the listener holds its key. The code or the charter says whose key that is.
    """
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def listeners_key(connection: ssl.SSLObject) -> bytes | None:
    """The Ed25519 key in the other end's certificate, or None if it has no such key."""
    try:
        key = x509.load_der_x509_certificate(connection.getpeercert(binary_form=True) or b"").public_key()
    except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion):
        return None
    return key.public_bytes_raw() if isinstance(key, Ed25519PublicKey) else None
