"""The kinds of value that a config holds."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
)

from tablectl.mqtt.topics import NAME, NAME_RULE


def _name(name: str) -> str:
    if not NAME.fullmatch(name):
        raise ValueError(f"must be {NAME_RULE}")
    return name


def path_from(written: object, info: ValidationInfo) -> Path:
    """A relative path starts from the config file's folder."""
    if not isinstance(written, str) or not written.strip() or not written.isprintable():
        raise ValueError("must be a path, in quotes")
    return Path(info.context or "") / Path(written).expanduser()


def preset_or_file(name: str, presets: Collection[str], what: str, info: ValidationInfo) -> str:
    if name.strip().lower() in presets:
        return name.strip().lower()
    path = path_from(name, info)
    if not path.is_file():
        raise ValueError(f"must be {', '.join(presets)} or {what}, and {path} is no file")
    return str(path)


@dataclass(frozen=True)
class Range:
    least: float
    most: float

    def __call__(self, number: float, /) -> float:
        if not self.least <= number <= self.most:
            raise ValueError(f"must be from {self.least} to {self.most}")
        return number


def between(least: float, most: float) -> AfterValidator:
    return AfterValidator(Range(least, most))


def _lower_case(written: object) -> object:
    return written.strip().lower() if isinstance(written, str) else written


DEVICE_SECTIONS = ("camera", "second_camera", "serial", "chain")

Name = Annotated[str, AfterValidator(_name)]
Where = Annotated[Path, BeforeValidator(path_from)]
Port = Annotated[int, between(1, 65535)]
Host = Annotated[str, Field(min_length=1, max_length=253)]
# A section that is off never gets as far as its model, so there is nothing to show of this.
Off = Annotated[bool, Field(exclude=True)]
ANY_CASE = BeforeValidator(_lower_case)


class ConfigSection(BaseModel):
    """One table of a TOML file. An unknown key is an error, and no value is converted."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


def without_sections_off(document: object) -> object:
    """A section that has nothing else left in it, as `[lamps]` may, goes too."""
    if not isinstance(document, dict):
        return document
    kept = {}
    for key, value in document.items():
        if isinstance(value, dict) and value.get("off") is True and key in DEVICE_SECTIONS:
            continue
        rest = without_sections_off(value)
        if rest or not value:
            kept[key] = rest
    return kept
