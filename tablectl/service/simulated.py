"""The sensors, and the lamps, of a simulated table whose config names none."""

from tablectl.service.config import CameraConfig, Config, LampsConfig, SerialConfig
from tablectl.table.view import BARBUDI_LAMPS, PUCK_LAMPS

AREAS = ("pass", "dont_pass", "come", "dont_come", "field", "any_seven", "any_craps", "eleven")
PLACES = tuple(f"place_{number}" for number in (4, 5, 6, 8, 9, 10))


def equipped(config: Config, sensors: tuple[str, ...], *, preview: bool = False) -> Config:
    lamps = (*PUCK_LAMPS, *AREAS, *PLACES, *BARBUDI_LAMPS)
    devices = {
        "camera": CameraConfig.model_validate({"device": "simulated", "preview": preview}),
        "serial": SerialConfig.model_validate({"port": "simulated"}),
        "lamps": LampsConfig(pins={lamp: pin for pin, lamp in enumerate(lamps, 2)}),
    }
    missing = [] if config.camera or config.serial else list(sensors)
    missing += [] if config.lamps else ["lamps"]
    return config.model_copy(update={name: devices[name] for name in missing})
