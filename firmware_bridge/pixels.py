"""What Pixels dice say over Bluetooth, in both generations of their protocol."""

from struct import unpack_from

_FIRST, _LATER = "-b5a3-f393-e0a9-e50e24dcca9e", "-7a5a-43f2-a962-350c8edc9b5b"
SERVICES = (  # each with its characteristics to listen to and to write
    ("6e400001" + _FIRST, "6e400001" + _FIRST, "6e400002" + _FIRST),
    ("a6b90001" + _LATER, "a6b90002" + _LATER, "a6b90003" + _LATER),
)
WHO_ARE_YOU, ASK_BATTERY = b"\x01", b"\x21"
IDENTITY, ROLL_STATE, BATTERY = 2, 3, 34
ROLLED, HANDLED, ROLLING, CROOKED, ON_FACE = 1, 2, 3, 4, 5
PLAIN_D6, PIPPED_D6 = 2, 8
FACES_MENDED = 1704150000  # up to this build, a plain D6 has its faces out of order
STATES_SPLIT = 1730937600  # before this one, ROLLED meant any rest
COMPANIES = (b"\x39\x0d", b"\xff\xff")


def advertised(packet: bytes) -> tuple[int | None, str | None]:
    """A die's battery and id. They come in separate packets.

    GoDice share a service with Pixels dice, but advertise neither of these.
    """
    battery = name = None
    while len(packet) > 1 and packet[0]:
        field, packet = packet[1 : packet[0] + 1], packet[packet[0] + 1 :]
        if len(field) == 8 and field[0] == 0xFF and field[1:3] in COMPANIES:
            battery = field[7] & 0x7F
        elif len(field) == 11 and field[:3] == b"\x16\x0a\x18":
            name = _name(field, 3)
    return battery, name


def _name(data: bytes, offset: int) -> str:
    return f"{unpack_from('<I', data, offset)[0]:08x}"


class Die:
    """Turns one connected die's messages into the serial protocol's reports."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.battery: int | None = None
        self.known = False  # it has proved to be the six-sided die that it advertised
        self.unfit = False
        self._faces = (1, 2, 3, 4, 5, 6)
        self._any_rest_is_rolled = self._moving = self._rolled = False
        self._face = 0

    def hear(self, message: bytes) -> list[tuple[str, int]]:
        """Each report's kind and face."""
        if len(message) < 3:
            return []
        if message[0] == IDENTITY and not self.known:
            try:
                return self._introduced(message)
            except Exception:  # noqa: BLE001 - MicroPython's struct has no error of its own
                return []  # cut short, so it will be asked again
        if message[0] == BATTERY:
            self.battery = message[1]
        return (
            self._state(message[1], message[2]) if message[0] == ROLL_STATE and self.known else []
        )

    def _introduced(self, message: bytes) -> list[tuple[str, int]]:
        if len(message) == 22:
            name, kind, built = _name(message, 8), message[3], unpack_from("<I", message, 14)[0]
            state, index, battery = message[18:21]
        else:
            chunks = _chunks(message[1:])
            name, kind, built = (
                _name(chunks[1], 1),
                chunks[1][6],
                unpack_from("<I", chunks[0], 3)[0],
            )
            battery, _, state, index = chunks[-1][1:5]
        self.unfit = name != self.name or kind not in (PLAIN_D6, PIPPED_D6)
        if self.unfit:
            return []
        self.known, self.battery, self._any_rest_is_rolled = True, battery, built < STATES_SPLIT
        if kind == PLAIN_D6 and built <= FACES_MENDED:
            self._faces = (1, 5, 4, 3, 2, 6)
        self._face = self._face_up(state, index)
        return [("found", self._face)] + self._state(state, index)

    def _state(self, state: int, index: int) -> list[tuple[str, int]]:
        face, moving = self._face_up(state, index), state in (HANDLED, ROLLING)
        began = not self._moving and (moving or face != self._face)
        reports = [("moving", 0)] if began else []
        if moving:
            self._rolled = state == ROLLING or (self._rolled and not self._any_rest_is_rolled)
        elif began or self._moving:
            thrown = self._rolled and state in (ROLLED, CROOKED)
            reports.append(
                (("rest" if state == ROLLED else "cocked") if thrown else "placed", face)
            )
            self._rolled = False
        self._moving, self._face = moving, face
        return reports

    def _face_up(self, state: int, index: int) -> int:
        return self._faces[index] if state in (ROLLED, ON_FACE) and index < 6 else 0


def _chunks(data: bytes) -> list[bytes]:
    chunks = []
    while data:
        if not 0 < data[0] <= len(data):
            raise ValueError
        chunks.append(data[: data[0]])
        data = data[data[0] :]
    if len(chunks) < 3:
        raise ValueError
    return chunks
