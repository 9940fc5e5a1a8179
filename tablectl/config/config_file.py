"""The config file. `example.toml`, beside this module, describes every key."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from tablectl.config.devices import (
    ButtonsConfig,
    CameraConfig,
    KeypadConfig,
    LampsConfig,
    SerialConfig,
    keep_apart,
)
from tablectl.config.files import reading
from tablectl.config.house_file import PRESETS
from tablectl.config.settings import SettingsError, as_written, read_toml, unknown_key
from tablectl.config.values import (
    ANY_CASE,
    Name,
    Port,
    Section,
    Where,
    between,
    preset_or_file,
)
from tablectl.mqtt.link import LOOPBACK

Host = Annotated[str, Field(min_length=1, max_length=253)]


class BrokerConfig(Section):
    host: Host | None = None
    port: Port = 1883
    username: str | None = None
    password_file: Where | None = None
    tls: bool = False
    ca_file: Where | None = None
    plaintext: bool = False

    @model_validator(mode="after")
    def _account(self) -> "BrokerConfig":
        if self.username and not self.host:
            raise ValueError("username needs a host: the embedded broker has no accounts")
        if self.password_file and not self.username:
            raise ValueError("password_file needs a username")
        if self.tls and not self.host:
            raise ValueError("tls needs a host: the embedded broker has none")
        if self.ca_file and not self.tls:
            raise ValueError("ca_file needs tls = true")
        return self


class StationConfig(Section):
    name: Name = "stick"
    port: Port = 8080
    listen: Host = LOOPBACK
    sign_in_file: Where | None = None
    certificate_file: Where | None = None
    key_file: Where | None = None
    read_only: bool = False
    account_file: Where | None = None

    @model_validator(mode="after")
    def _pair(self) -> "StationConfig":
        if bool(self.certificate_file) != bool(self.key_file):
            raise ValueError("needs both certificate_file and key_file, or neither")
        return self


class Config(Section):
    version: Literal[1, 2] = 2
    table: Name = "table1"
    data: Where | None = None
    game: Annotated[Literal["craps", "barbudi"], ANY_CASE] = "craps"
    rules: str = "european"
    accept: Annotated[Literal["confirm", "auto", "shadow"], ANY_CASE] = "confirm"
    commands_per_second: Annotated[int, between(1, 100_000)] = 500
    supervisors: Where | None = None
    pictures_mb: Annotated[int, between(0, 1_000_000)] = 1000
    films_mb: Annotated[int, between(0, 1_000_000)] = 2000
    broker: BrokerConfig = BrokerConfig()
    camera: CameraConfig | None = None
    second_camera: CameraConfig | None = None
    serial: SerialConfig | None = None
    lamps: LampsConfig | None = None
    buttons: ButtonsConfig | None = None
    keypad: KeypadConfig | None = None
    station: StationConfig = StationConfig()

    @property
    def data_folder(self) -> Path:
        if self.data is None:
            raise SettingsError(
                "the journal needs a folder: give --data DIR, or data in a --config file"
            )
        return self.data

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
        return preset_or_file(rules, PRESETS, "a rules file", info)

    @field_validator("buttons")
    @classmethod
    def _pins_of_their_own(cls, buttons: ButtonsConfig, info: ValidationInfo) -> ButtonsConfig:
        lamps = info.data.get("lamps")
        claims = [(pin, f"the {key} button") for key, pin in buttons.pins.items()]
        keep_apart([*(lamps.claims() if lamps else ()), *claims])
        return buttons


def load_config(file: str | None) -> Config:
    if file is None:
        return Config()
    with reading(Path(file)) as text:
        try:
            return Config.model_validate(read_toml(text), context=Path(file).absolute().parent)
        except ValidationError as error:
            raise SettingsError("\n".join(_explained(error))) from None


def overridden(config: Config, plaintext: bool = False, **flags: Any) -> Config:
    """The config with what command-line flags gave, checked like the file's own keys."""
    if plaintext:
        config = config.model_copy(
            update={"broker": config.broker.model_copy(update={"plaintext": True})}
        )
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
    section: type[Section] = Config
    for key in path:
        hint: Any = section.model_fields[key].annotation
        section = (get_args(hint) or [hint])[0]
    return section
