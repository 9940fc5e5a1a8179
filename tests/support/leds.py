"""What real parts would show, given the bytes. Written from their data sheets' wire formats."""

import re

COLOURS = {(1, 1, 1): "point", (0, 1, 0): "win", (1, 0, 0): "lose", (1, 1, 0): "waiting"}


def apa102(data, count):
    """Also the SK9822, which needs the longer ending."""
    assert data[:4] == bytes(4)
    frames, ending = [data[4 + 4 * n : 8 + 4 * n] for n in range(count)], data[4 + 4 * count :]
    assert not any(ending)
    assert 8 * len(ending) >= 32 + count / 2
    assert all(first >> 5 == 0b111 for first, *_ in frames)
    return [tuple(c * (first & 31) / 31 for c in (r, g, b)) for first, b, g, r in frames]


def pulsed_bytes(data, hertz=6_400_000):
    """By the widths of the pulses on the data line, which suit both a WS2812 and an SK6812."""
    line = "".join(f"{byte:08b}" for byte in data)
    for pause in len(line) - len(line.lstrip("0")), len(line) - len(line.rstrip("0")):
        assert pause / hertz > 280e-6
    pulses = [len(high) / hertz * 1e9 for high in line.split("0") if high]
    assert all(220 <= ns <= 380 or 580 <= ns <= 750 for ns in pulses)
    assert "0" * round(5e-6 * hertz) not in line.strip("0")
    bits = "".join("1" if ns > 500 else "0" for ns in pulses)
    return [int(bits[n : n + 8], 2) for n in range(0, len(bits), 8)]


def sk6812(data, count):
    parts = pulsed_bytes(data)
    assert len(parts) == 4 * count
    return [(r + w, g + w, b + w) for g, r, b, w in zip(*[iter(parts)] * 4, strict=True)]


def ws2812(data, count):
    green_red_blue = pulsed_bytes(data)
    assert len(green_red_blue) == 3 * count
    return [(r, g, b) for g, r, b in zip(*[iter(green_red_blue)] * 3, strict=True)]


def registers(data, count):
    """Bit by bit: each enters at the first chip's output 0, and pushes the rest along."""
    outputs = [1] * (8 * -(-count // 8))  # they power up holding anything
    for bit in "".join(f"{byte:08b}" for byte in data):
        outputs = [int(bit), *outputs[:-1]]
    return outputs[:count]


DECODERS = {"apa102": apa102, "sk9822": apa102, "ws2812": ws2812, "sk6812": sk6812}
DECODERS |= {"tpic6b595": registers, "74hc595": registers}


def wired(map_text, leds):
    """An LED that lamps share goes by the first of their names."""
    text = re.sub(r" \+ \w+", "", map_text)
    lines = [line.split() for line in text.splitlines() if line and line[0] != "#"]
    return [name for name, *count in lines[1:] for _ in range(int(count[0]) if count else leds)]


def alight(driver, data, lamps):
    """Each lamp that is lit: with its signal by colour on a strip, and True on registers."""
    shown = {}
    for lamp, led in zip(lamps, DECODERS[driver](data, len(lamps)), strict=True):
        rgb = isinstance(led, tuple)
        seen = COLOURS.get(tuple(int(part > 0) for part in led)) if rgb else bool(led)
        assert shown.setdefault(lamp, seen) == seen, f"the LEDs of {lamp} differ"
    return {lamp: seen for lamp, seen in shown.items() if seen}
