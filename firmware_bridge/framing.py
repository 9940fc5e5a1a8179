"""Lines on the wire: `$TD1 word word … *crc32`."""

from binascii import crc32

VERSION = "TD1"
LONGEST_LINE = 128


def frame(*words: object) -> bytes:
    body = " ".join([VERSION] + [str(word) for word in words]).encode()
    return b"$" + body + f" *{crc32(body):08x}\n".encode()


class Decoder:
    """Turns bytes, split anywhere and mixed with any noise, into the words of sound lines."""

    def __init__(self) -> None:
        self.noise = 0  # lines thrown away
        self._line = bytearray()

    def feed(self, data: bytes) -> list[list[str]]:
        """Each line's words, its version first."""
        lines = []
        for byte in data:
            if byte in (0x0A, 0x0D, 0x24) or len(self._line) >= LONGEST_LINE:
                words = _checked(bytes(self._line))
                if words:
                    lines.append(words)
                elif self._line:
                    self.noise += 1
                self._line = bytearray()
            if byte not in (0x0A, 0x0D):
                self._line.append(byte)
        return lines


def _checked(line: bytes) -> list[str]:
    body, ending = line[1:-10], line[-10:]
    sound = line[:1] == b"$" and ending.lower() == f" *{crc32(body):08x}".encode()
    return body.decode().split() if sound and all(32 <= byte < 127 for byte in body) else []
