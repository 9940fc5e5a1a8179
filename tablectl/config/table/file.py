"""The config file. The manual's reference is made from the comments on these fields."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    PrivateAttr,
    Strict,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from tablectl.config.files import read_toml, reading
from tablectl.config.house.file import PRESETS
from tablectl.config.lamps.own_lamps import check_lamps_on_pins
from tablectl.config.problems import ProblemWording, problems_in
from tablectl.config.settings import SettingsError
from tablectl.config.table.cameras import CameraConfig
from tablectl.config.table.devices import (
    ButtonsConfig,
    KeypadConfig,
    LampsConfig,
    OwnSensorsConfig,
    SerialConfig,
    keep_apart,
)
from tablectl.config.table.values import (
    ANY_CASE,
    ConfigSection,
    Host,
    Name,
    Port,
    Where,
    between,
    preset_or_file,
    without_sections_off,
)
from tablectl.journal.evidence.retention import KeepingTimes
from tablectl.language.catalogue import languages
from tablectl.mqtt.link import LOOPBACK
from tablectl.rules.games import DEFAULT_GAME, GAMES
from tablectl.table.throws.no_more_bets import BetsClose
from tablectl.table.throws.observe import Accept

WORDING = ProblemWording(
    {
        "int_type": "must be a whole number, without quotes{found}",
        "float_type": "must be a number, without quotes{found}",
        "bool_type": "must be true or false, without quotes{found}",
        "string_type": "must be text, in quotes{found}",
        "model_type": "must be a section, with its name in [brackets]{found}",
        "dict_type": "must be a section, with its name in [brackets]{found}",
        "missing": "is required in this section",
    },
    quotes_sections=False,
)


def _known_game(written: object) -> object:
    if not isinstance(written, str) or written not in GAMES:
        raise ValueError("must be " + " or ".join(f"'{game}'" for game in GAMES))
    return written


def _known_language(written: object) -> object:
    if not isinstance(written, str) or written not in languages():
        raise ValueError("must be " + " or ".join(f"'{code}'" for code in languages()))
    return written


Language = Annotated[str, BeforeValidator(_known_language), ANY_CASE]
GameName = Annotated[str, BeforeValidator(_known_game), ANY_CASE]


class BrokerConfig(ConfigSection):
    # Without a host, tablectl runs its own broker, on loopback only.
    host: Host | None = None
    # This is the broker's port.
    port: Port = 1883
    # These two are the account on the broker.
    username: str | None = None
    password_file: Where | None = None
    # A broker on another machine needs this.
    tls: bool = False
    # Without this certificate, the system's authorities are trusted.
    ca_file: Where | None = None
    # It allows a distant broker without TLS, so passwords and PINs cross the network in the clear.
    plaintext: bool = False
    # The embedded broker takes read-only MQTT over WebSockets here, for a display in a web page.
    websocket_port: Port | None = None

    @model_validator(mode="after")
    def _keys_that_need_others(self) -> "BrokerConfig":
        if self.username and not self.host:
            raise ValueError("username needs a host: the embedded broker has no accounts")
        if self.password_file and not self.username:
            raise ValueError("password_file needs a username")
        if self.tls and not self.host:
            raise ValueError("tls needs a host: the embedded broker has none")
        if self.websocket_port and self.host:
            raise ValueError("websocket_port is for the embedded broker; Mosquitto has its own")
        if self.websocket_port == self.port:
            raise ValueError("websocket_port must differ from port")
        if self.ca_file and not self.tls:
            raise ValueError("ca_file needs tls = true")
        return self


class StationConfig(ConfigSection):
    # This is the station's name in MQTT topics.
    name: Name = "stick"
    # These two say where its pages, or the pit's, are served.
    port: Port = 8080
    listen: Host = LOOPBACK
    # On any address but loopback, people must sign in with the password in this file.
    sign_in_file: Where | None = None
    # Whoever gives the token in this file may read `/metrics` without signing in.
    metrics_token_file: Where | None = None
    # These two are for HTTPS. Without them, the station makes a certificate of its own.
    certificate_file: Where | None = None
    key_file: Where | None = None
    # It serves no HTTPS, so passwords and PINs cross the network in the clear.
    plain_http: bool = False
    # The station only shows the table, and can send no command.
    read_only: bool = False
    # This holds the password of the broker account that has the station's name. Without it, the
    # station uses the account in `[broker]`.
    account_file: Where | None = None
    # A screen shows this language, which is `en`, `fr` or `it`, until someone picks another.
    language: Language | None = None

    @model_validator(mode="after")
    def _certificate_with_its_key(self) -> "StationConfig":
        if bool(self.certificate_file) != bool(self.key_file):
            raise ValueError("needs both certificate_file and key_file, or neither")
        if self.certificate_file and self.plain_http:
            raise ValueError("has a certificate_file, which plain_http would leave unused")
        return self


@dataclass(frozen=True)
class WrittenConfig:
    """The keys of a config as its file gave them, which is how an archive keeps it."""

    document: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    folder: Path = field(default=Path(), compare=False)

    def path_of(self, written: str) -> Path:
        return self.folder / Path(written).expanduser()


class Config(ConfigSection):
    # Version 1 differs in one way: it may name a distant broker without TLS, and is only warned.
    version: Literal[1, 2] = 2
    # This is the table's name in MQTT topics. Each table on a broker needs its own.
    table: Name = "table1"
    # This is the folder for the journal. Only one service may use it at a time.
    data: Where | None = None
    # An edit to this or to `rules` takes effect at the first start with nothing at stake.
    game: GameName = DEFAULT_GAME
    # It is `european`, `us`, `vegas`, `crapless` or a house rules file.
    rules: str = "european"
    # This is how a sensor's reading becomes a roll.
    accept: Annotated[Accept, Strict(False), ANY_CASE] = Accept.CONFIRM
    # For this many seconds after a throw is answered, a person's further answer is taken to be for
    # the same throw. Without it, the time is 6 in craps and 3 in Barbudi.
    same_throw_s: Annotated[float, between(0, 60)] | None = None
    # Bets are refused from the moment that a sensor has seen the throw, or from Dice out.
    bets_close: Annotated[BetsClose, Strict(False), ANY_CASE] = BetsClose.THROW
    # One station may send this many, in bursts of two seconds' worth.
    commands_per_second: Annotated[int, between(1, 100_000)] = 500
    # With this file, corrections, late bets and changes of rules need a supervisor's PIN.
    supervisors: Where | None = None
    # It lets a supervisor change this file from the set-up page. `tablectl start` always does.
    setup: bool = False
    # It lets Home Assistant discover the table, on a broker that they share. It can only watch.
    home_assistant: bool = False
    # Each throw's picture and film is kept for at least this many days, if the disk has room.
    evidence_days: Annotated[int, between(0, 3650)] = 7
    # Those of a roll that was corrected, noted or misread are held for this many. A hold that the
    # box has made lasts until it is released.
    held_days: Annotated[int, between(0, 3650)] = 365
    # Older pictures are kept too, while all fit in this many megabytes. With 0, none is made, and
    # none is deleted.
    pictures_mb: Annotated[int, between(0, 1_000_000)] = 1000
    # This is the same for films.
    films_mb: Annotated[int, between(0, 1_000_000)] = 2000
    broker: BrokerConfig = BrokerConfig()
    camera: CameraConfig | None = None
    # A camera over the table's other end takes the keys of `[camera]`, but for `preview`.
    second_camera: CameraConfig | None = None
    serial: SerialConfig | None = None
    own_sensors: OwnSensorsConfig | None = None
    lamps: LampsConfig | None = None
    buttons: ButtonsConfig | None = None
    keypad: KeypadConfig | None = None
    station: StationConfig = StationConfig()

    _written: WrittenConfig = PrivateAttr(default_factory=WrittenConfig)

    @property
    def written(self) -> WrittenConfig:
        return self._written

    @property
    def keeping_times(self) -> KeepingTimes:
        return KeepingTimes(self.evidence_days, self.held_days)

    @property
    def data_folder(self) -> Path:
        if self.data is None:
            raise SettingsError(
                "the journal needs a folder: give --data DIR, or data in a --config file"
            )
        return self.data

    @field_validator("second_camera")
    @classmethod
    def _differs_from_the_first(cls, second: CameraConfig, info: ValidationInfo) -> CameraConfig:
        if "camera" in info.data and info.data["camera"] is None:
            raise ValueError("needs a [camera] as well")
        # The first camera is absent from `info.data` if it has errors of its own.
        first = info.data.get("camera")
        for key in "device", "module", "video", "profile":
            value = getattr(second, key)
            if value is not None and value == getattr(first, key, None):
                raise ValueError(f"has the same {key} as [camera]; each needs its own")
        if second.preview:
            raise ValueError("only [camera] can have a preview")
        return second

    @field_validator("rules")
    @classmethod
    def _preset_or_file(cls, rules: str, info: ValidationInfo) -> str:
        return preset_or_file(rules, PRESETS, "a rules file", info)

    @field_validator("lamps")
    @classmethod
    def _known_lamps(cls, lamps: LampsConfig, info: ValidationInfo) -> LampsConfig:
        if "rules" in info.data:
            check_lamps_on_pins(lamps.pins, info.data["rules"])
        return lamps

    @field_validator("buttons")
    @classmethod
    def _pins_of_their_own(cls, buttons: ButtonsConfig, info: ValidationInfo) -> ButtonsConfig:
        lamps = info.data.get("lamps")
        claims = lamps.claims() if lamps else []
        claims += [(pin, f"the {key} button") for key, pin in buttons.pins.items()]
        keep_apart(claims)
        return buttons


def load_config(file: str | None) -> Config:
    if file is None:
        return Config()
    path = Path(file)
    with reading(path) as text:
        return checked_config(read_toml(text), folder=path.absolute().parent)


def overridden(config: Config, plaintext: bool = False, **flags: Any) -> Config:
    """Applies command-line flags to the config, and checks them as it would the file's own keys."""
    if plaintext:
        broker = config.broker.model_copy(update={"plaintext": True})
        config = config.model_copy(update={"broker": broker})
    given = {key: value for key, value in flags.items() if value is not None}
    if "broker" in given:
        given["broker"] = _broker_section(config.broker, address=given["broker"])
    checked = checked_config(given, key_prefix="--")
    return config.model_copy(update={key: getattr(checked, key) for key in given})


def _broker_section(broker: BrokerConfig, address: str) -> dict[str, Any]:
    """The section as a file would give it, with a new address and the same account."""
    host, _, port = address.rpartition(":")
    if not (host and port.isdecimal()):
        raise SettingsError(f'--broker: must be HOST:PORT; found "{address}"')
    section = broker.model_dump(mode="json", exclude_none=True, exclude={"websocket_port"})
    return section | {"host": host.strip("[]"), "port": int(port)}


def checked_config(
    table: dict[str, Any], folder: Path | None = None, key_prefix: str = ""
) -> Config:
    """Reports every problem, one to a line. Relative paths start from `folder`."""
    try:
        config = Config.model_validate(without_sections_off(table), context=folder)
    except ValidationError as error:
        lines = [key_prefix + problem.sentence for problem in problems_in(error, Config, WORDING)]
        raise SettingsError("\n".join(lines)) from None
    config._written = WrittenConfig(table, folder or Path())
    return config
