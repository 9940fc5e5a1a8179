"""Lines on the wire: `$TD1 word word … *crc32`."""

from binascii import crc32

VERSION = "TD1"
LONGEST_LINE = 128
LINE_START = 0x24  # This is "$".
LINE_ENDS = (0x0A, 0x0D)
CHECKSUM_BYTES = 10  # They are a space, a star and eight hex digits.


def frame(*words: object) -> bytes:
    body = " ".join([VERSION] + [str(word) for word in words]).encode()
    return b"$" + body + f" *{crc32(body):08x}\n".encode()


class Decoder:
    """Turns bytes, split anywhere and mixed with any noise, into the words of intact lines."""

    def __init__(self) -> None:
        self.noise = 0  # This counts the lines that were thrown away.
        self._line = bytearray()

    def feed(self, data: bytes) -> list[list[str]]:
        """Returns the words of each line that is now complete. The first word is its version."""
        lines = []
        for byte in data:
            if byte in LINE_ENDS or byte == LINE_START or len(self._line) >= LONGEST_LINE:
                words = _checked(bytes(self._line))
                if words:
                    lines.append(words)
                elif self._line:
                    self.noise += 1
                self._line = bytearray()
            if byte not in LINE_ENDS:
                self._line.append(byte)
        return lines


def _checked(line: bytes) -> list[str]:
    """Returns the line's words, or none if it is damaged."""
    body = line[1:-CHECKSUM_BYTES]
    checksum = line[-CHECKSUM_BYTES:]
    if line[:1] != b"$" or checksum.lower() != f" *{crc32(body):08x}".encode():
        return []
    if not all(32 <= byte < 127 for byte in body):
        return []
    return body.decode().split()
