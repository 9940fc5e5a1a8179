"""The devices that a config names, on real hardware or on the simulated table's."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from tablectl.config.config_file import Config
from tablectl.config.devices import ChainConfig
from tablectl.config.lamp_map import load_map
from tablectl.config.settings import SettingsError
from tablectl.devices.buttons import Buttons
from tablectl.devices.gpio import Header, header_pins
from tablectl.devices.keypad import Keypad
from tablectl.devices.lamps.drivers import IDLE_MA, STRIPS, Chain, Pins, open_chain
from tablectl.devices.lamps.panel import Bank, Lamps
from tablectl.devices.sensor import Device, Press, Sensor
from tablectl.devices.serial_dice import SerialDice
from tablectl.devices.serial_throws import SETTLE_S, UNWATCHED_SETTLE_S

if TYPE_CHECKING:  # it needs OpenCV, which blanking the lamps should not wait for
    from tablectl.sim.hardware import SimulatedHardware


def header_of(config: Config, simulated: "SimulatedHardware | None") -> Header:
    if simulated:
        return Header(lambda: simulated.pins)
    return Header(partial(header_pins, config.lamps.chip if config.lamps else None))


def chain_of(config: ChainConfig) -> Chain:
    strip = config.driver in STRIPS
    lamps = load_map(config.map, config.leds or (3 if strip else 1))
    if config.max_milliamps < (
        least := 2 * IDLE_MA * len(lamps) if strip else config.milliamps_each
    ):
        raise SettingsError(f"lamps.chain.max_milliamps: must be at least {least} for this chain")
    settings = config.model_dump(exclude={"map", "leds"})
    return Chain(lamps=lamps, **settings)


def lamps_of(config: Config, header: Header) -> Lamps | None:
    if not (lamps := config.lamps):
        return None
    banks = [Bank(lamps.pins, partial(Pins, lamps.pins, lamps.active_high, header))] * bool(
        lamps.pins
    )
    if lamps.chain:
        chain = chain_of(lamps.chain)
        banks.append(
            Bank(dict.fromkeys(filter(None, chain.lamps)), partial(open_chain, chain, header))
        )
    return Lamps(banks)


def inputs_of(config: Config, header: Header) -> Iterator[Device[Press]]:
    if config.buttons:
        yield Buttons(config.buttons.pins, header)
    if config.keypad:
        yield Keypad(config.keypad.device)


def serial_of(config: Config, simulated: "SimulatedHardware | None") -> SerialDice | None:
    if not (serial := config.serial):
        return None
    unwatched = not config.camera and (config.accept == "auto" or config.game == "barbudi")
    port = simulated.bridge.port if simulated else serial.port
    return SerialDice(str(port), serial.baud, UNWATCHED_SETTLE_S if unwatched else SETTLE_S)


def sensors_of(
    config: Config, simulated: "SimulatedHardware | None", preview: Callable[[bytes], None]
) -> Iterator[Sensor]:
    if config.camera:
        from tablectl.service.cameras import cameras_of

        filming = config.films_mb > 0
        yield cameras_of(config.camera, config.second_camera, simulated, preview, filming=filming)
    if serial := serial_of(config, simulated):
        yield serial
