"""The sensors and lamps of a simulated table whose config names none."""

from collections.abc import Sequence
from typing import Any

from tablectl.config.table.cameras import CameraConfig
from tablectl.config.table.devices import ButtonsConfig, LampsConfig, SerialConfig
from tablectl.config.table.file import Config
from tablectl.config.table.values import ConfigSection
from tablectl.table.showing.signals import GAME_LAMPS

AREAS = ("pass", "dont_pass", "come", "dont_come", "field", "any_seven", "any_craps", "eleven")
PLACES = tuple(f"place_{number}" for number in (4, 5, 6, 8, 9, 10))
GPIO_PINS = range(2, 28)
EXTRA_PINS = range(28, 54)  # Only the simulated header has these, as a real one is too small.


def with_simulated_devices(
    config: Config, sensors: Sequence[str], *, preview: bool = False
) -> Config:
    """Adds the named `sensors` if the config has no sensor at all, and lamps if it has none."""
    added: dict[str, ConfigSection] = {}
    if not (config.camera or config.serial or config.own_sensors):
        if "camera" in sensors:
            camera = {"device": "simulated", "preview": preview}
            added["camera"] = CameraConfig.model_validate(camera)
        if "serial" in sensors:
            added["serial"] = SerialConfig.model_validate({"port": "simulated"})
    if not config.lamps:
        added["lamps"] = _lamps_on_free_pins(config)
    return config.model_copy(update=added)


def with_simulated_buttons(config: Config) -> Config:
    """Adds all three buttons if the config has none, on pins that no lamp has."""
    pins: dict[str, Any] = dict(zip(ButtonsConfig.model_fields, reversed(EXTRA_PINS), strict=False))
    buttons = config.buttons or ButtonsConfig.model_construct(**pins)
    return config.model_copy(update={"buttons": buttons})


def _lamps_on_free_pins(config: Config) -> LampsConfig:
    lamps = dict.fromkeys((*GAME_LAMPS, *AREAS, *PLACES))
    taken = config.buttons.pins.values() if config.buttons else ()
    free = [pin for pin in (*GPIO_PINS, *EXTRA_PINS) if pin not in taken]
    # The checks on a written config would refuse the extra pins.
    return LampsConfig.model_construct(pins=dict(zip(lamps, free, strict=False)))
