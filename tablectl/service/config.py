"""The config file. `example.toml`, beside this module, describes every key."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from tablectl.mqtt.topics import NAME, NAME_RULE
from tablectl.rules.house_file import PRESETS
from tablectl.rules.settings import SettingsError, as_written, read_toml, unknown_key
from tablectl.service.files import reading
from tablectl.table.view import LAMPS


def _name(name: str) -> str:
    if not NAME.fullmatch(name):
        raise ValueError(f"must be {NAME_RULE}")
    return name


def _path(written: object, info: ValidationInfo) -> Path:
    """A relative path starts from the config file's folder."""
    if not isinstance(written, str) or not written.strip() or not written.isprintable():
        raise ValueError("must be a path, in quotes")
    return Path(info.context or "") / Path(written).expanduser()


def _between(least: float, most: float) -> AfterValidator:
    def check(number: float) -> float:
        if not least <= number <= most:
            raise ValueError(f"must be from {least} to {most}")
        return number

    return AfterValidator(check)


Name = Annotated[str, AfterValidator(_name)]
Where = Annotated[Path, BeforeValidator(_path)]
Port = Annotated[int, _between(1, 65535)]
ANY_CASE = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)


class Section(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class BrokerConfig(Section):
    host: Annotated[str, Field(min_length=1, max_length=253)] | None = None
    port: Port = 1883
    username: str | None = None
    password_file: Where | None = None

    @model_validator(mode="after")
    def _account(self) -> "BrokerConfig":
        if self.username and not self.host:
            raise ValueError("username needs a host: the embedded broker has no accounts")
        if self.password_file and not self.username:
            raise ValueError("password_file needs a username")
        return self


class CameraConfig(Section):
    device: Where | None = None
    module: Annotated[int, _between(0, 3)] | None = None
    video: Where | None = None
    profile: Where | None = None
    width: Annotated[int, _between(320, 4608)] = 1920
    height: Annotated[int, _between(240, 4608)] = 1080
    fps: Annotated[int, _between(10, 120)] = 30
    exposure_ms: Annotated[float, _between(0.1, 100)] | None = None
    focus: Annotated[float, _between(0, 1023)] | None = None
    preview: bool = False

    @model_validator(mode="after")
    def _one_source(self) -> "CameraConfig":
        if [self.device, self.module, self.video].count(None) != 2:
            raise ValueError(
                "needs either device (a USB camera), module (a Pi camera) or video (a file), "
                "and only one"
            )
        if self.exposure_ms and self.exposure_ms > 1000 / self.fps:
            raise ValueError(f"exposure_ms can be at most {1000 / self.fps:.1f} at {self.fps} fps")
        return self


class SerialConfig(Section):
    port: Where
    baud: Annotated[int, _between(9600, 4_000_000)] = 115_200


class LampsConfig(Section):
    pins: dict[str, Annotated[int, _between(2, 27)]]
    active_high: bool = True
    chip: Annotated[int, _between(0, 255)] | None = None

    @field_validator("pins")
    @classmethod
    def _known_and_apart(cls, pins: dict[str, int]) -> dict[str, int]:
        owners: dict[int, str] = {}
        for lamp, pin in pins.items():
            if lamp not in LAMPS:
                raise ValueError(f"{lamp} {unknown_key(lamp, LAMPS)}")
            if owners.setdefault(pin, lamp) != lamp:
                raise ValueError(f"{owners[pin]} and {lamp} share GPIO {pin}; give each its own")
        return pins


class StationConfig(Section):
    name: Name = "stick"
    port: Port = 8080


class Config(Section):
    version: Literal[1] = 1
    table: Name = "table1"
    data: Where | None = None
    game: Annotated[Literal["craps", "barbudi"], ANY_CASE] = "craps"
    rules: str = "european"
    accept: Annotated[Literal["confirm", "auto", "shadow"], ANY_CASE] = "confirm"
    commands_per_second: Annotated[int, _between(1, 100_000)] = 500
    broker: BrokerConfig = BrokerConfig()
    camera: CameraConfig | None = None
    second_camera: CameraConfig | None = None
    serial: SerialConfig | None = None
    lamps: LampsConfig | None = None
    station: StationConfig = StationConfig()

    @field_validator("second_camera")
    @classmethod
    def _another_camera(cls, second: CameraConfig, info: ValidationInfo) -> CameraConfig:
        if (first := info.data.get("camera", False)) is None:
            raise ValueError("needs a [camera] as well")
        for key in "device", "module", "video", "profile":
            if getattr(second, key) is not None and getattr(second, key) == getattr(
                first, key, None
            ):
                raise ValueError(f"has the same {key} as [camera]; each needs its own")
        if second.preview:
            raise ValueError("only [camera] can have a preview")
        return second

    @field_validator("rules")
    @classmethod
    def _preset_or_file(cls, rules: str, info: ValidationInfo) -> str:
        if rules.strip().lower() in PRESETS:
            return rules.strip().lower()
        if not (path := _path(rules, info)).is_file():
            raise ValueError(f"must be {', '.join(PRESETS)} or a rules file, and {path} is no file")
        return str(path)


def load_config(file: str | None) -> Config:
    if file is None:
        return Config()
    with reading(Path(file)) as text:
        try:
            return Config.model_validate(read_toml(text), context=Path(file).absolute().parent)
        except ValidationError as error:
            raise SettingsError("\n".join(_explained(error))) from None


def overridden(config: Config, **flags: Any) -> Config:
    """The config with what command-line flags gave, checked like the file's own keys."""
    given = {key: value for key, value in flags.items() if value is not None}
    if "broker" in given:
        host, _, port = given["broker"].rpartition(":")
        if not (host and port.isdecimal()):
            raise SettingsError(f'--broker: must be HOST:PORT; found "{given["broker"]}"')
        account = config.broker.model_dump(mode="json", exclude_none=True)
        given["broker"] = account | {"host": host.strip("[]"), "port": int(port)}
    try:
        checked = Config.model_validate(given)
    except ValidationError as error:
        raise SettingsError("\n".join(f"--{line}" for line in _explained(error))) from None
    return config.model_copy(update={key: getattr(checked, key) for key in given})


WANTED = {
    "int_type": "must be a whole number, without quotes",
    "float_type": "must be a number, without quotes",
    "bool_type": "must be true or false, without quotes",
    "string_type": "must be text, in quotes",
    "model_type": "must be a section, with its name in [brackets]",
    "dict_type": "must be a section, with its name in [brackets]",
}


def _explained(error: ValidationError) -> Iterator[str]:
    for fault in error.errors():
        *sections, key = path = [str(part) for part in fault["loc"]]
        found = "" if isinstance(fault["input"], dict) else f"; found {as_written(fault['input'])}"
        if fault["type"] == "extra_forbidden":
            problem = unknown_key(key, _section(sections).model_fields)
        elif fault["type"] == "missing":
            problem = "is required in this section"
        else:
            said = fault["msg"].removeprefix("Value error, ").replace("Input should", "must")
            problem = WANTED.get(fault["type"], said) + found
        yield f"{'.'.join(path)}: {problem}"


def _section(path: list[str]) -> type[Section]:
    if not path:
        return Config
    hint: Any = Config.model_fields[path[0]].annotation
    section: type[Section] = (get_args(hint) or [hint])[0]
    return section
