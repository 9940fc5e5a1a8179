"""What Pixels dice say over Bluetooth, in both generations of their protocol."""

from struct import unpack_from

_FIRST = "-b5a3-f393-e0a9-e50e24dcca9e"
_LATER = "-7a5a-43f2-a962-350c8edc9b5b"
# Each row is a service, its characteristic to listen to, and its characteristic to write.
SERVICES = (
    ("6e400001" + _FIRST, "6e400001" + _FIRST, "6e400002" + _FIRST),
    ("a6b90001" + _LATER, "a6b90002" + _LATER, "a6b90003" + _LATER),
)

# These are the messages that we send.
WHO_ARE_YOU = b"\x01"
ASK_BATTERY = b"\x21"
LIGHTS_OUT = b"\x3b"
START_TELEMETRY = b"\x1a\x02\x96\x00"  # It asks for a sample at most every 150 ms.
STOP_TELEMETRY = b"\x1a\x00\x00\x00"

# The first byte of a die's message gives its type.
IDENTITY = 2
ROLL_STATE = 3
TELEMETRY = 4
BATTERY = 34

# A die is in one of these states.
ROLLED = 1
HANDLED = 2
ROLLING = 3
CROOKED = 4
ON_FACE = 5

# These are the kinds of die that have six sides.
PLAIN_D6 = 2
PIPPED_D6 = 8

# A build of the die's firmware is known by its Unix time.
LAST_BUILD_WITH_FACES_MIXED = 1704150000  # Up to this one, a plain D6 has its faces out of order.
FIRST_BUILD_WITH_ON_FACE = 1730937600  # Before this one, ROLLED meant any rest.

COMPANIES = (b"\x39\x0d", b"\xff\xff")

# A die calls itself rolled in flight, in a hand, and when it is cocked. It is lying flat only if
# several samples of its accelerometer agree that it is. Forces are in thousandths of g.
FLAT_SAMPLES = 3
LEAST_LEVEL = 990  # This is the cosine of 8 degrees, in thousandths.
LEAST_GRAVITY = 850
MOST_GRAVITY = 1150
MOST_TREMOR = 50


def advertised(packet: bytes) -> tuple[tuple[tuple[int, int], int] | None, str | None]:
    """Returns a die's pose with its battery, and its id. A pose is a state and a face's index.

    The two come in separate packets, so either may be None. GoDice share a service with Pixels
    dice, but advertise neither of these.
    """
    status = None
    name = None
    while len(packet) > 1 and packet[0]:
        end = packet[0] + 1
        field = packet[1:end]
        packet = packet[end:]
        if len(field) == 8 and field[0] == 0xFF and field[1:3] in COMPANIES:
            status = ((field[5], field[6]), field[7] & 0x7F)
        elif len(field) == 11 and field[:3] == b"\x16\x0a\x18":
            name = _name(field, 3)
    return status, name


def _name(data: bytes, offset: int) -> str:
    return f"{unpack_from('<I', data, offset)[0]:08x}"


class PixelsDie:
    """Turns one connected die's messages into the serial protocol's reports."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.battery: int | None = None
        self.known = False  # It has proved to be the six-sided die that it advertised.
        self.unfit = False
        self.moving = False
        self.pose = (0, 0)
        self.replies: list[bytes] = []  # These are waiting to be sent to the die.
        self._samples: list[tuple[int, ...]] | None = None  # It is None unless we asked for some.
        self._faces = (1, 2, 3, 4, 5, 6)
        self._any_rest_is_rolled = False
        self._rolled = False
        self._face = 0

    def hear(self, message: bytes) -> list[tuple[str, int]]:
        """Returns the kind and face of each report that follows from the message."""
        if len(message) < 3:
            return []
        if message[0] == IDENTITY and not self.known:
            try:
                return self._take_identity(message)
            except Exception:  # noqa: BLE001 - MicroPython's struct has no error of its own.
                return []  # The message was cut short, and the die will be asked again.
        if message[0] == BATTERY:
            self.battery = message[1]
        if message[0] == ROLL_STATE and self.known:
            return self._take_state(message[1], message[2])
        if message[0] == TELEMETRY and len(message) >= 11:
            return self._take_sample(unpack_from("<hhhi", message, 1))
        return []

    def _take_identity(self, message: bytes) -> list[tuple[str, int]]:
        if len(message) == 22:
            # The first generation has a fixed layout, and the later one has chunks.
            name = _name(message, 8)
            kind = message[3]
            built = unpack_from("<I", message, 14)[0]
            state, index, battery = message[18:21]
        else:
            chunks = _chunks(message[1:])
            name = _name(chunks[1], 1)
            kind = chunks[1][6]
            built = unpack_from("<I", chunks[0], 3)[0]
            battery, _, state, index = chunks[-1][1:5]
        self.unfit = name != self.name or kind not in (PLAIN_D6, PIPPED_D6)
        if self.unfit:
            return []
        self.known = True
        self.battery = battery
        self._any_rest_is_rolled = built < FIRST_BUILD_WITH_ON_FACE
        if kind == PLAIN_D6 and built <= LAST_BUILD_WITH_FACES_MIXED:
            self._faces = (1, 5, 4, 3, 2, 6)
        self._face = self._face_up(state, index)
        return [("found", self._face)] + self._take_state(state, index)

    def _take_state(self, state: int, index: int) -> list[tuple[str, int]]:
        face = self._face_up(state, index)
        moving = state in (HANDLED, ROLLING)
        began = not self.moving and (moving or face != self._face)
        reports = [("moving", 0)] if began else []
        if moving:
            self._rolled = state == ROLLING or (self._rolled and not self._any_rest_is_rolled)
        elif began or self.moving:
            reports.append((self._kind_of_stop(state), face))
            self._rolled = False
        self.moving = moving
        self.pose = (state, index)
        self._face = face
        # Each change lights the die, which drains its battery and hides its pips from a camera.
        self.replies.append(LIGHTS_OUT)
        if reports:
            self._set_sampling(reports[-1][0] == "rest")
        return reports

    def _set_sampling(self, wanted: bool) -> None:
        if wanted:
            self.replies.append(START_TELEMETRY)
        elif self._samples is not None:
            self.replies.append(STOP_TELEMETRY)
        self._samples = [] if wanted else None

    def _take_sample(self, sample: tuple[int, ...]) -> list[tuple[str, int]]:
        samples = self._samples
        if samples is None:
            # Our request to stop went astray, and the samples are costing battery.
            self.replies.append(STOP_TELEMETRY)
            return []
        samples.append(sample)
        if len(samples) < FLAT_SAMPLES:
            return []
        self._set_sampling(False)
        return [("flat" if _lies_flat(samples) else "tilted", self._face)]

    def _kind_of_stop(self, state: int) -> str:
        if self._rolled and state == ROLLED:
            return "rest"
        if self._rolled and state == CROOKED:
            return "cocked"
        return "placed"

    def _face_up(self, state: int, index: int) -> int:
        return self._faces[index] if state in (ROLLED, ON_FACE) and index < 6 else 0


def _lies_flat(samples: list[tuple[int, ...]]) -> bool:
    for x, y, z, level in samples:
        if level < LEAST_LEVEL or not LEAST_GRAVITY**2 < x * x + y * y + z * z < MOST_GRAVITY**2:
            return False
    for axis in range(3):
        forces = [sample[axis] for sample in samples]
        if max(forces) - min(forces) > MOST_TREMOR:
            return False
    return True


def _chunks(data: bytes) -> list[bytes]:
    """Splits a message into chunks, each of which starts with its own length."""
    chunks = []
    while data:
        if not 0 < data[0] <= len(data):
            raise ValueError
        chunks.append(data[: data[0]])
        data = data[data[0] :]
    if len(chunks) < 3:
        raise ValueError
    return chunks
