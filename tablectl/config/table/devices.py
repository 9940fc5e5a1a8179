"""The config's sections for devices other than cameras."""

import re
from collections.abc import Collection, Iterable
from typing import Annotated

from pydantic import (
    BeforeValidator,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from tablectl.config.lamps.colours import ColourOrder, ColoursConfig
from tablectl.config.lamps.lamp_map import READY_MAPS
from tablectl.config.table.values import (
    ANY_CASE,
    ConfigSection,
    Host,
    Off,
    Port,
    Where,
    between,
    preset_or_file,
)
from tablectl.devices.lamps.drivers import DRIVERS, ChainKind, is_strip

Gpio = Annotated[int, between(2, 27)]
ENABLE_PIN = 18  # The manual wires the registers' output enable here.
SPI_PINS = {
    7: "SPI's second select",
    8: "SPI's select",
    9: "SPI's input",
    10: "SPI's data",
    11: "SPI's clock",
}
MOST_OWN_SENSORS = 4
SENSOR_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,31}")
# The status and the journal already use these names.
OUR_PARTS = (
    "archive",
    "broker",
    "buttons",
    "camera",
    "disk",
    "journal",
    "keypad",
    "lamps",
    "record",
    "rules",
    "serial",
)
# Every chain takes the keys that are in none of these.
KEYS_OF_KIND = {
    ChainKind.STRIP: {"brightness", "colours", "colour_order"},
    ChainKind.REGISTERS: {"milliamps_each", "enable_pin"},
    ChainKind.NETWORK: {"brightness", "colours", "host", "port", "http_port"},
}


class SerialConfig(ConfigSection):
    # These two are the dice bridge's port, such as `/dev/serial/by-id/…`, and its speed.
    port: Where
    baud: Annotated[int, between(9600, 4_000_000)] = 115_200
    # If the crew always presses Dice out, set this, and what the dice report at other times is only
    # recorded.
    only_when_out: bool = False
    # The device is not used, and its other keys are kept for another day.
    off: Off = False


class OwnSensorsConfig(ConfigSection):
    # These are up to four sensors that send their readings over MQTT.
    names: list[str]
    # A sensor that is silent for this many seconds is a fault.
    silent_s: Annotated[int, between(1, 86_400)] = 5

    @field_validator("names", mode="before")
    @classmethod
    def _usable(cls, names: object) -> object:
        if not isinstance(names, list) or not 1 <= len(names) <= MOST_OWN_SENSORS:
            raise ValueError(f'must be a list of 1 to {MOST_OWN_SENSORS} names, as in ["tray"]')
        for name in names:
            if not isinstance(name, str) or not SENSOR_NAME.fullmatch(name):
                raise ValueError("must each be up to 32 small letters, digits, - or _")
            if name in OUR_PARTS or names.count(name) > 1:
                raise ValueError(f"must each be a name of its own, and {name} is taken")
        return names


def _known_driver(name: object) -> object:
    if not isinstance(name, str) or name not in DRIVERS:
        *others, last = (repr(driver) for driver in DRIVERS)
        raise ValueError(f"must be {', '.join(others)} or {last}")
    return name


def _none_if_false(pin: object) -> object:
    return None if pin is False else pin


class ChainConfig(ConfigSection):
    # It is `apa102`, `sk9822`, `ws2812`, `sk6812`, `tpic6b595`, `74hc595` or `wled`.
    driver: Annotated[str, BeforeValidator(_known_driver), ANY_CASE]
    # It is `craps`, `us`, `vegas`, `crapless`, `barbudi` or a map file.
    map: str
    # A lamp has this many where the map does not say. Without it, that is 3 on a strip and 1 on
    # registers.
    leds: Annotated[int, between(1, 100)] | None = None
    # A strip or a WLED shows at most this, in per cent.
    brightness: Annotated[int, between(1, 100)] = 40
    # A strip dims as a whole to stay under this, reckoning 20 mA for each colour and 1 mA for each
    # LED. Registers cannot dim, so they leave first the losses dark and then the wins, and report
    # it.
    max_milliamps: Annotated[int, between(1, 100_000)] = 2500
    # One register's output draws this much, as set by its resistor.
    milliamps_each: Annotated[int, between(1, 150)] = 20
    # This is the registers' output enable. It is 18 unless a lamp or a button has 18. Give `false`
    # if it is tied to ground.
    enable_pin: Annotated[Gpio | None, BeforeValidator(_none_if_false)] = None
    # A strip's chips take `r`, `g` and `b` in this order. A `w` among them is a white LED.
    colour_order: ColourOrder | None = None
    colours: ColoursConfig = ColoursConfig()
    # These three are a WLED's name or IPv4 address, and its ports for DDP and for its web page.
    host: Host | None = None
    port: Port = 4048
    http_port: Port = 80
    # The device is not used, and its other keys are kept for another day.
    off: Off = False

    @property
    def kind(self) -> ChainKind:
        return DRIVERS[self.driver].kind

    def enable_pin_beside(self, in_use: Collection[int]) -> int | None:
        """Unless the config names it, this is the manual's pin, where nothing else has that."""
        if "enable_pin" in self.model_fields_set or is_strip(self.driver) or ENABLE_PIN in in_use:
            return self.enable_pin
        return ENABLE_PIN

    @field_validator("map")
    @classmethod
    def _ready_or_file(cls, name: str, info: ValidationInfo) -> str:
        return preset_or_file(name, READY_MAPS, "a map file", info)

    @field_validator("host")
    @classmethod
    def _name_alone(cls, host: str) -> str:
        if not re.fullmatch(r"[\w.-]+", host):
            raise ValueError('must be only a name or an IPv4 address, as in "wled.local"')
        return host

    @model_validator(mode="after")
    def _fits_the_driver(self) -> "ChainConfig":
        unused = set[str]().union(*KEYS_OF_KIND.values()) - KEYS_OF_KIND[self.kind]
        if given := unused & self.model_fields_set:
            raise ValueError(f"{min(given)} has no effect with a {self.driver}; leave it out")
        if self.kind is ChainKind.NETWORK and not self.host:
            raise ValueError(f"a {self.driver} needs a host, which is its name or its address")
        if "w" in (self.colour_order or "") and not DRIVERS[self.driver].may_have_white:
            raise ValueError(f"colour_order cannot have a w, as a {self.driver} has no white LED")
        return self


class LampsConfig(ConfigSection):
    # This section gives each lamp a GPIO (BCM) pin of its own, from 2 to 27.
    pins: dict[str, Gpio] = Field(default_factory=dict)
    chain: ChainConfig | None = None
    # It is false for drivers that light a lamp when its pin is low.
    active_high: bool = True
    # The GPIO chip is found by its label, unless this names it.
    chip: Annotated[int, between(0, 255)] | None = None

    @model_validator(mode="after")
    def _no_shared_pins(self) -> "LampsConfig":
        keep_apart(self.claims())
        return self

    def claims(self) -> list[tuple[int, str]]:
        """Each GPIO pin in use, and by what."""
        claims = [(pin, lamp) for lamp, pin in self.pins.items()]
        if self.chain and self.chain.kind is not ChainKind.NETWORK:
            claims += SPI_PINS.items()
            if self.chain.enable_pin:
                claims.append((self.chain.enable_pin, "enable_pin"))
        return claims


class ButtonsConfig(ConfigSection):
    # These three are the GPIO pins of push buttons, each of which closes to ground.
    dice_out: Gpio | None = None
    confirm: Gpio | None = None
    no_roll: Gpio | None = None

    @property
    def pins(self) -> dict[str, int]:
        return self.model_dump(exclude_none=True)

    @model_validator(mode="after")
    def _has_a_pin(self) -> "ButtonsConfig":
        if not self.pins:
            raise ValueError("needs a pin for dice_out, confirm or no_roll")
        return self


class KeypadConfig(ConfigSection):
    # This is a USB numeric keypad, such as `/dev/input/by-id/…-event-kbd`.
    device: Where


def keep_apart(claims: Iterable[tuple[int, str]]) -> None:
    owners: dict[int, str] = {}
    for pin, owner in claims:
        if owners.setdefault(pin, owner) != owner:
            raise ValueError(f"{owners[pin]} and {owner} share GPIO {pin}; give each its own")
