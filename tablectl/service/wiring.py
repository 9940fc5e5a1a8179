"""The devices that a config names, on real hardware or on the simulated table's."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import TYPE_CHECKING

from tablectl.config.config_file import Config
from tablectl.config.devices import ChainConfig
from tablectl.config.lamp_map import load_map
from tablectl.config.settings import SettingsError
from tablectl.devices.buttons import Buttons
from tablectl.devices.gpio import Header, header_pins
from tablectl.devices.keypad import Keypad
from tablectl.devices.lamps.chain import Chain
from tablectl.devices.lamps.drivers import is_strip, open_chain
from tablectl.devices.lamps.panel import Bank, Lamps
from tablectl.devices.lamps.pins import Pins
from tablectl.devices.lamps.strips import IDLE_MA
from tablectl.devices.sensor import Input, Sensor
from tablectl.devices.serial_dice import SerialDice
from tablectl.table.observe import Accept

if TYPE_CHECKING:  # It needs OpenCV, which blanking the lamps should not wait for.
    from tablectl.sim.hardware import SimulatedHardware

LEDS_A_LAMP = 3  # A lamp on a strip has this many, unless the config or the map says otherwise.


def sensors_of(
    config: Config, simulated: "SimulatedHardware | None", preview: Callable[[bytes], None]
) -> Iterator[Sensor]:
    if config.camera:
        from tablectl.service.cameras import cameras_of  # It needs OpenCV too.

        filming = config.films_mb > 0
        yield cameras_of(config.camera, config.second_camera, simulated, preview, filming=filming)
    if serial := serial_of(config, simulated):
        yield serial


def serial_of(config: Config, simulated: "SimulatedHardware | None") -> SerialDice | None:
    if config.serial is None:
        return None
    port = simulated.bridge.port if simulated else config.serial.port
    auto = config.accept is Accept.AUTO
    return SerialDice(str(port), config.serial.baud, auto=auto, alone=not config.camera)


def inputs_of(config: Config, header: Header) -> Iterator[Input]:
    if config.buttons:
        yield Buttons(config.buttons.pins, header)
    if config.keypad:
        yield Keypad(config.keypad.device)


def header_of(config: Config, simulated: "SimulatedHardware | None") -> Header:
    if simulated:
        return Header(lambda: simulated.pins)
    chip = config.lamps.chip if config.lamps else None
    return Header(partial(header_pins, chip))


def lamps_of(config: Config, header: Header) -> Lamps | None:
    lamps = config.lamps
    if lamps is None:
        return None
    banks = []
    if lamps.pins:
        banks.append(Bank(lamps.pins, partial(Pins, lamps.pins, lamps.active_high, header)))
    if lamps.chain:
        buttons = config.buttons.pins if config.buttons else {}
        chain = chain_of(lamps.chain, config.rules, [*lamps.pins.values(), *buttons.values()])
        names = dict.fromkeys(lamp for lamp in chain.lamps if lamp)
        banks.append(Bank(names, partial(open_chain, chain, header)))
    return Lamps(banks)


def chain_of(
    config: ChainConfig, rules: str = "european", pins_in_use: Collection[int] = ()
) -> Chain:
    if is_strip(config.driver):
        lamps = load_map(config.map, config.leds or LEDS_A_LAMP, rules)
        least = 2 * IDLE_MA * len(lamps)
    else:
        lamps = load_map(config.map, config.leds or 1, rules)
        least = config.milliamps_each
    if config.max_milliamps < least:
        raise SettingsError(f"lamps.chain.max_milliamps: must be at least {least} for this chain")
    settings = config.model_dump(exclude={"map", "leds", "enable_pin"})
    return Chain(lamps=lamps, enable_pin=config.enable_pin_beside(pins_in_use), **settings)
