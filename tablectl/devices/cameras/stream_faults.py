"""Finds out why a stream will not play, since FFmpeg keeps its reasons to itself."""

import socket
import ssl
import urllib.request
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import unquote, urlsplit

from tablectl.devices.cameras.stream_url import StreamUrl
from tablectl.language.message import Message

PATIENCE_S = 3
TLS_PORTS = {"https": 443, "rtsps": 322}


def certificate_fault(url: StreamUrl, ca_file: Path | None) -> Message | None:
    """Some builds of FFmpeg check who signed a certificate, but not whose it is."""
    parts = urlsplit(url.secret)
    try:
        context = _trusting(ca_file)
    except OSError as error:
        return Message("health.bad_ca_file", path=str(ca_file), error=str(error.strerror))
    address = (parts.hostname, parts.port or TLS_PORTS[parts.scheme])
    try:
        with socket.create_connection(address, PATIENCE_S) as connection:
            context.wrap_socket(connection, server_hostname=parts.hostname).close()
    except ssl.SSLCertVerificationError as error:
        return Message("health.stream_not_trusted", url=str(url), error=error.verify_message)
    except ssl.SSLError:
        return Message("health.stream_without_tls", url=str(url))
    except (OSError, UnicodeError):
        return Message("health.stream_unreachable", url=str(url))
    return None


def web_fault(url: StreamUrl, ca_file: Path | None) -> Message | None:
    """Asks an `http` or `https` address what it is. It gives None if that shows no fault."""
    parts = urlsplit(url.secret)
    if not parts.scheme.startswith("http"):
        return None
    address = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if parts.username:
        passwords.add_password(
            None, address, unquote(parts.username), unquote(parts.password or "")
        )
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPSHandler(context=_trusting(ca_file) if url.has_tls else None),
        urllib.request.HTTPBasicAuthHandler(passwords),
        urllib.request.HTTPDigestAuthHandler(passwords),
    )
    try:
        with opener.open(address, timeout=PATIENCE_S) as answer:
            kind = answer.headers.get_content_type()
    except HTTPError as error:
        error.close()
        return _refusal(url, error.code)
    except URLError:
        return Message("health.stream_unreachable", url=str(url))
    except (OSError, HTTPException, ValueError):
        return None
    if kind == "text/html":
        return Message("health.stream_is_a_page", url=str(url))
    if kind.startswith("image/"):
        return Message("health.stream_is_a_snapshot", url=str(url))
    return None


def _refusal(url: StreamUrl, status: int) -> Message | None:
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return Message("health.stream_wants_password", url=str(url))
    if status == HTTPStatus.NOT_FOUND:
        return Message("health.stream_path_unknown", url=str(url))
    return None


def _trusting(ca_file: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context(cafile=ca_file)
    # A camera's own certificate seldom has the address that the network has since given it.
    context.check_hostname = ca_file is None
    return context
