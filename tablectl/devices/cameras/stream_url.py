"""A network camera's address, which keeps its password to itself."""

from urllib.parse import urlsplit

SCHEMES = ("http", "https", "rtsp", "rtsps")
LONGEST = 2000
FILM_ENDINGS = (".avi", ".m4v", ".mkv", ".mov", ".mp4", ".mpg", ".webm")


class StreamUrl:
    """As text it is only the camera's host.

    Some cameras take the password in the path or the query, so those are never shown either.
    """

    def __init__(self, url: str) -> None:
        """Raises ValueError, in words that never quote the URL."""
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
        self.may_be_a_file = "http" in parts.scheme and parts.path.lower().endswith(FILM_ENDINGS)
        self._shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
        if "@" in parts.path + parts.query:
            # What seems to be the host may be a name, and the start of a password with a slash.
            self._shown = f"{parts.scheme}://…"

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
    return "://" in text or (":" in text and scheme.lower() in SCHEMES)
