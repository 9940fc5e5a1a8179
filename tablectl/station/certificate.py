"""The self-signed certificate of a station that has not been given one."""

import ipaddress
import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from tablectl.mqtt.link import LOOPBACK
from tablectl.safe_files import replace_file
from tablectl.station.addresses import own_addresses

# Apple's devices refuse a certificate that lasts any longer.
LIFE = timedelta(days=825)
# A phone's clock may be somewhat behind this machine's.
BACKDATED_BY = timedelta(days=1)


def keep_certificate(path: Path) -> str:
    """Makes the file, with its key, unless it holds one that is in date. Gives its fingerprint.

    Each browser warns once of each certificate, so one is kept even if the address has changed.
    """
    with suppress(FileNotFoundError, ValueError):
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        if datetime.now(UTC) < kept.not_valid_after_utc:
            return _fingerprint(kept)
    key = ec.generate_private_key(ec.SECP256R1())
    certificate = _signed_by(key)
    key_text = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    replace_file(
        path, certificate.public_bytes(serialization.Encoding.PEM) + key_text, private=True
    )
    return _fingerprint(certificate)


def _signed_by(key: ec.EllipticCurvePrivateKey) -> x509.Certificate:
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "tablectl station")])
    start = datetime.now(UTC) - BACKDATED_BY
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFE)
        .add_extension(x509.SubjectAlternativeName(_own_names()), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )


def _own_names() -> list[x509.GeneralName]:
    machine = socket.gethostname().partition(".")[0]
    hosts = ["localhost", machine, f"{machine}.local"]
    addresses = map(ipaddress.ip_address, [LOOPBACK, *own_addresses()])
    return [
        *(x509.DNSName(host) for host in hosts if host.isascii()),
        *(x509.IPAddress(address) for address in addresses),
    ]


def _fingerprint(certificate: x509.Certificate) -> str:
    return certificate.fingerprint(hashes.SHA256()).hex()
