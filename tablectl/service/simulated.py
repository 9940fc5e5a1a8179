"""The sensors, and the lamps, of a simulated table whose config names none."""

from tablectl.config.config_file import Config
from tablectl.config.devices import CameraConfig, LampsConfig, SerialConfig
from tablectl.table.showing.signals import BARBUDI_LAMPS, PUCK_LAMPS

AREAS = ("pass", "dont_pass", "come", "dont_come", "field", "any_seven", "any_craps", "eleven")
PLACES = tuple(f"place_{number}" for number in (4, 5, 6, 8, 9, 10))


def equipped(config: Config, sensors: tuple[str, ...], *, preview: bool = False) -> Config:
    lamps = (*PUCK_LAMPS, *AREAS, *PLACES, *BARBUDI_LAMPS)
    taken = config.buttons.pins.values() if config.buttons else ()
    free = (pin for pin in range(2, 28) if pin not in taken)
    devices = {
        "camera": CameraConfig.model_validate({"device": "simulated", "preview": preview}),
        "serial": SerialConfig.model_validate({"port": "simulated"}),
        "lamps": LampsConfig(pins=dict(zip(lamps, free, strict=False))),
    }
    missing = [] if config.camera or config.serial else list(sensors)
    missing += [] if config.lamps else ["lamps"]
    return config.model_copy(update={name: devices[name] for name in missing})
