"""The devices that a config names, on real hardware or on the simulated table's."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from tablectl.config.lamps.lamp_map import MOST_LEDS, load_map
from tablectl.config.settings import SettingsError
from tablectl.config.table.broker import broker_of
from tablectl.config.table.devices import ChainConfig
from tablectl.config.table.file import Config
from tablectl.devices.gpio import Header, header_pins
from tablectl.devices.inputs.buttons import Buttons
from tablectl.devices.lamps.chain import Address, Chain
from tablectl.devices.lamps.colours import COLOUR_MA, IDLE_MA
from tablectl.devices.lamps.drivers import is_strip, open_chain
from tablectl.devices.lamps.panel import RESEND_S, REWRITE_S, Bank, Lamps
from tablectl.devices.lamps.pins import Pins
from tablectl.devices.lamps.raw import RawChain, numbered
from tablectl.devices.own_sensors.sensor import OwnSensor
from tablectl.devices.sensor import Input, Sensor
from tablectl.mqtt.link import Broker
from tablectl.mqtt.topics import Topics
from tablectl.table.throws.observe import Accept

if TYPE_CHECKING:
    from tablectl.devices.dice.serial_dice import SerialDice

    # It needs OpenCV, which blanking the lamps should not wait for.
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
    if config.own_sensors:
        broker = broker_of(config)
        for name in config.own_sensors.names:
            yield OwnSensor(name, broker, Topics(config.table), config.own_sensors.silent_s)


def serial_of(config: Config, simulated: "SimulatedHardware | None") -> "SerialDice | None":
    if config.serial is None:
        return None
    from tablectl.devices.dice.serial_dice import SerialDice  # It needs the system's serial ports.

    port = simulated.bridge.port if simulated else config.serial.port
    auto = config.accept is Accept.AUTO
    return SerialDice(str(port), config.serial.baud, auto=auto, alone=not config.camera)


@contextmanager
def websockets_of(embedded: Broker, port: int) -> Iterator[None]:
    from tablectl.mqtt.broker.websocket import websocket_listener  # aiohttp is slow to import.

    with ExitStack() as stack:
        try:
            stack.enter_context(websocket_listener(embedded, port))
        except OSError as error:
            raise SettingsError(
                f"broker.websocket_port: cannot listen on port {port}: {error.strerror}"
            ) from None
        yield


def inputs_of(config: Config, header: Header) -> Iterator[Input]:
    if config.buttons:
        yield Buttons(config.buttons.pins, header)
    if config.keypad:
        from tablectl.devices.inputs.keypad import Keypad  # It needs Linux.

        yield Keypad(config.keypad.device)


def header_of(config: Config, simulated: "SimulatedHardware | None") -> Header:
    if simulated:
        return Header(lambda: simulated.pins, is_simulated=True)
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
        chain = chain_of(lamps.chain, config.rules, _pins_in_use(config))
        banks.append(_bank_of(chain, header))
    return Lamps(banks)


def raw_chain_of(config: Config, header: Header, leds: int) -> RawChain:
    """Opens the config's chain, of any driver, as `leds` LEDs or outputs that are lit by number.

    The config's `map` is not read, so any ready map's name will do there. The caller closes the
    chain, and no running table may be driving it meanwhile. A WLED takes a second to start, and
    its health says so if it has fewer than `leds`. `lamp_map.map_text` writes the map afterwards.
    """
    if not (config.lamps and config.lamps.chain):
        raise SettingsError("the config has no [lamps.chain]")
    if not 1 <= leds <= MOST_LEDS:
        raise SettingsError(f"a chain has from 1 to {MOST_LEDS} LEDs")
    chain = _chain_with(numbered(leds), config.lamps.chain, _pins_in_use(config))
    return RawChain(_bank_of(chain, header))


def chain_of(
    config: ChainConfig, rules: str = "european", pins_in_use: Collection[int] = ()
) -> Chain:
    usual = LEDS_A_LAMP if is_strip(config.driver) else 1
    return _chain_with(load_map(config.map, config.leds or usual, rules), config, pins_in_use)


def _chain_with(
    lamps: Sequence[str | None], config: ChainConfig, pins_in_use: Collection[int]
) -> Chain:
    least = config.milliamps_each
    if is_strip(config.driver):
        # Beyond what the dark strip draws, there must be something left to light it with.
        idle = IDLE_MA * len(lamps)
        least = idle + min(idle, 3 * COLOUR_MA)
    if config.max_milliamps < least:
        raise SettingsError(f"lamps.chain.max_milliamps: must be at least {least} for this chain")
    return Chain(
        driver=config.driver,
        lamps=lamps,
        brightness=config.brightness,
        max_milliamps=config.max_milliamps,
        milliamps_each=config.milliamps_each,
        enable_pin=config.enable_pin_beside(pins_in_use),
        colours=config.colours.by_signal,
        colour_order=config.colour_order,
        address=Address(config.host, config.port, config.http_port) if config.host else None,
    )


def _bank_of(chain: Chain, header: Header) -> Bank:
    names = dict.fromkeys(lamp for lamp in chain.lamps if lamp)
    return Bank(names, partial(open_chain, chain, header), RESEND_S if chain.address else REWRITE_S)


def _pins_in_use(config: Config) -> list[int]:
    lamps = config.lamps.pins if config.lamps else {}
    buttons = config.buttons.pins if config.buttons else {}
    return [*lamps.values(), *buttons.values()]
