"""A table's config and the files that it names, as they travel to an archive and back.

No secret travels. The config is written afresh, because even a comment may hold an old password.
"""

import io
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from decimal import Decimal
from hashlib import sha256
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from tablectl.config.files import read_toml
from tablectl.config.house.file import PRESETS
from tablectl.config.lamps.lamp_map import READY_MAPS
from tablectl.config.settings import SettingsError
from tablectl.config.table.file import Config
from tablectl.devices.cameras.stream_url import StreamUrl, looks_like_url
from tablectl.safe_files import replace_file

CONFIG_FILE = "config.toml"
HEADING = "# This config was rebuilt from an archive. `tablectl config` describes every key.\n"
CARRIED_FILES = (
    "rules",
    "lamps.chain.map",
    "camera.profile",
    "second_camera.profile",
    "camera.ca_file",
    "second_camera.ca_file",
    "broker.ca_file",
)
# These keys stay in the config, so that a rebuilt table is never less guarded than the old one.
SECRET_FILES = {
    "supervisors": "the supervisors' PINs; enter each with `tablectl supervisor`",
    "broker.password_file": "the table's password for the broker",
    "station.account_file": "the station's password for the broker",
    "station.sign_in_file": "the password for signing in",
    "station.metrics_token_file": "the token for /metrics",
    "station.certificate_file": "the station's certificate",
    "station.key_file": "that certificate's key",
}
CAMERAS = ("camera", "second_camera")

Document = dict[str, Any]


class CarriedSettings:
    """The settings of a running table. Teaching may change a profile at any time."""

    def __init__(self, config: Config) -> None:
        self._document: Document = deepcopy(config.written.document) | {"table": config.table}
        self._files: dict[str, Path] = {}
        for key in CARRIED_FILES:
            written = _value_in(self._document, key)
            if written and written.strip().lower() not in (*PRESETS, *READY_MAPS):
                self._carry(key, config.written.path_of(written))
        for section, key in _urls_in(self._document):
            self._document[section][key] = str(StreamUrl(self._document[section][key].strip()))
        self._stamps: object = None
        self._digest = ""

    def digest(self) -> str:
        stamps = [_stamp(path) for path in self._files.values()]
        if stamps != self._stamps:
            self._stamps = stamps
            self.zipped()
        return self._digest

    def zipped(self) -> bytes:
        """The same settings always give the same bytes, since no file in it has a date."""
        file = io.BytesIO()
        with ZipFile(file, "w") as bundle:
            bundle.writestr(ZipInfo(CONFIG_FILE), _as_toml(self._document), ZIP_DEFLATED)
            for name, path in self._files.items():
                # A profile need not exist until the camera has been taught.
                with suppress(OSError):
                    bundle.writestr(ZipInfo(name), path.read_bytes())
        self._digest = sha256(file.getvalue()).hexdigest()
        return file.getvalue()

    def _carry(self, key: str, path: Path) -> None:
        """Wherever the file was, it will lie beside the config."""
        name = path.name
        if name.lower() in map(str.lower, (CONFIG_FILE, *self._files)):
            name = f"{key.partition('.')[0]}-{name}"
        self._files[name] = path
        _section_of(self._document, key)[key.rpartition(".")[2]] = f"./{name}"


def put_back(bundle: Path, config_file: Path, data: Path | None) -> None:
    """Writes the config, with the other files beside it. `data` replaces its data folder."""
    try:
        with ZipFile(bundle) as opened:
            files = {Path(name).name: opened.read(name) for name in opened.namelist()}
        document = read_toml(files.pop(CONFIG_FILE).decode())
    except (BadZipFile, KeyError, UnicodeError) as error:
        raise SettingsError(f"{bundle} is damaged: {error}") from None
    folder = config_file.absolute().parent
    if data:
        document["data"] = "." if data.absolute() == folder else str(data.absolute())
    for name, content in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() != content:
            raise SettingsError(f"{folder / name} differs from the archive's; move it away first")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        replace_file(folder / name, content)
    # The config comes last, so that a rebuilding which is cut short can be run again.
    replace_file(config_file, _as_toml(document).encode())


def secrets_to_enter(config: Config) -> Iterator[str]:
    """It is for a config that has just been put back."""
    for key, what in SECRET_FILES.items():
        written = _value_in(config.written.document, key)
        if written and not config.written.path_of(written).exists():
            yield f"{config.written.path_of(written)}: {what}"
    for section, key in _urls_in(config.written.document):
        yield f"{section}.{key}: the stream's whole URL, since any part of it may be a password"


def _section_of(document: Document, key: str) -> Document:
    """The section that holds a key such as `lamps.chain.map`. It is empty if there is none."""
    for name in key.split(".")[:-1]:
        document = document.get(name, {})
    return document


def _value_in(document: Document, key: str) -> str | None:
    return _section_of(document, key).get(key.rpartition(".")[2])


def _urls_in(document: Document) -> list[tuple[str, str]]:
    return [
        (section, key)
        for section in CAMERAS
        for key, value in document.get(section, {}).items()
        if isinstance(value, str) and looks_like_url(value)
    ]


def _stamp(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _as_toml(document: Document) -> str:
    import tomlkit  # A table with no archive is spared this import.

    return HEADING + tomlkit.dumps(_with_floats(document))


def _with_floats(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_floats(inner) for key, inner in value.items()}
    return float(value) if isinstance(value, Decimal) else value
