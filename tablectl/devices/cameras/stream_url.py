"""A network camera's address, which keeps its password to itself."""

import re
from urllib.parse import urlsplit

SCHEMES = ("http", "https", "rtsp", "rtsps")
LONGEST = 2000
FILM_ENDINGS = (".avi", ".m4v", ".mkv", ".mov", ".mp4", ".mpg", ".webm")
RTSP_PORTS = ("554", "8554")
# People leave out the scheme, as they would in a browser. A name with no port may be a file's.
BARE_ADDRESS = re.compile(
    r"([^/@\s]+@)?(\d+(\.\d+){3}|localhost|[\w.-]+\.local|[\w.-]+(?=:\d))(:(?P<port>\d+))?([/?]\S*)?"
)
HIDDEN = "***"
# Any value but these keys' may be a password, and so may a long word with both digits and letters.
PLAIN_KEYS = ("action", "channel", "subtype", "stream", "resolution", "fps", "profile", "type")
MAY_BE_SECRET = re.compile(
    r"(?P<key>[A-Za-z]*)=(?P<value>[^&;]+)|(?P<word>\b(?=\w*\d)(?=\w*[A-Za-z])\w{12,})"
)


class StreamUrl:
    """As text it is only the camera's host, which is all that a log or the journal gets.

    Some cameras take the password in the path or the query, so those are left out too.
    """

    def __init__(self, url: str) -> None:
        """Raises ValueError, in words that never quote the URL."""
        url = with_scheme(url.strip())
        if len(url) > LONGEST or not url.isprintable() or " " in url:
            raise ValueError(f"must be a URL of at most {LONGEST} characters, with no spaces")
        try:
            parts = urlsplit(url)
            # Reading the port is what checks it.
            has_host = bool(parts.hostname) and parts.port != 0
        except ValueError:
            has_host = False
        if not has_host or "@" in parts.fragment:
            raise ValueError(
                "must be a URL such as rtsp://name:password@192.168.1.20:554/stream; in a "
                "password, write / as %2F, # as %23 and ? as %3F"
            )
        if parts.scheme not in SCHEMES:
            raise ValueError("must be a URL that starts with http, https, rtsp or rtsps")
        # FFmpeg knows a scheme only in lower case.
        self.secret = parts.scheme + url[len(parts.scheme) :]
        self.has_tls = parts.scheme in ("https", "rtsps")
        self.may_be_a_file = "http" in parts.scheme and parts.path.lower().endswith(FILM_ENDINGS)
        self._shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
        if "@" in parts.path + parts.query:
            # What seems to be the host may be a name, and the start of a password with a slash.
            self._shown = f"{parts.scheme}://…"

    @property
    def without_secrets(self) -> str:
        """Enough of it for a supervisor to see a mistake, and mend it."""
        return self._taken_apart()[0]

    def filled_in(self, typed: str) -> str | None:
        """Puts the secrets back in an edited `without_secrets`, unless that would give one away."""
        _, secrets = self._taken_apart()
        first, *others = typed.split(HIDDEN)
        if len(others) != len(secrets):
            return None
        whole = first + "".join(map(str.__add__, secrets, others))
        try:
            url = StreamUrl(whole)
        except ValueError:
            return None
        is_same_host = urlsplit(url.secret).hostname == urlsplit(self.secret).hostname
        return whole if is_same_host and url._taken_apart()[1] == secrets else None

    def _taken_apart(self) -> tuple[str, list[str]]:
        """The URL with `HIDDEN` for each secret, and the secrets in order."""
        parts = urlsplit(self.secret)
        start = f"{parts.scheme}://"
        rest = self.secret.removeprefix(start + parts.netloc)
        if "@" in rest:
            return start + HIDDEN, [self.secret.removeprefix(start)]
        account, at, host = parts.netloc.rpartition("@")
        name, colon, password = account.partition(":")
        secrets = []
        if at:
            secrets.append(password if colon else name)
            start += f"{name}:{HIDDEN}@" if colon else f"{HIDDEN}@"

        def hide(found: re.Match[str]) -> str:
            key, value, word = found.groups()
            if word is None and key.lower() in PLAIN_KEYS and value.isalnum():
                return found[0]
            secrets.append(word or value)
            return HIDDEN if word else f"{key}={HIDDEN}"

        return start + host + MAY_BE_SECRET.sub(hide, rest), secrets

    def __str__(self) -> str:
        return self._shown

    def __repr__(self) -> str:
        return f"StreamUrl({self._shown!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StreamUrl) and other.secret == self.secret

    def __hash__(self) -> int:
        return hash(self.secret)


def looks_like_url(text: str) -> bool:
    """A mistyped one counts too, since to take it for a path would show its password."""
    scheme = text.strip().partition(":")[0]
    has_scheme = "://" in text or (":" in text and scheme.lower() in SCHEMES)
    return has_scheme or bool(BARE_ADDRESS.fullmatch(text.strip()))


def with_scheme(text: str) -> str:
    """Completes an address that has none. Any other text is left as it is."""
    address = BARE_ADDRESS.fullmatch(text)
    if address is None:
        return text
    return f"rtsp://{text}" if address["port"] in RTSP_PORTS else f"http://{text}"
