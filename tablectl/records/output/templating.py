"""Jinja, as every page that tablectl writes to a file uses it."""

import base64

from jinja2 import Environment, PackageLoader, StrictUndefined

from tablectl.journal.fingerprints import software_hash
from tablectl.language.catalogue import current_language, say, written
from tablectl.language.message import Message
from tablectl.rules.commands import Dice
from tablectl.version import build_name


def templates_of(package: str) -> Environment:
    """Loads from the package's `templates` folder.

    Whatever a template is given is escaped, so that people's text can only be text. A name that it
    was not given is an error, and never a blank on the page.
    """
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(say=say, faces=_faces, formatted=written, jpeg_address=_jpeg_address)
    templates.globals["our_version"] = lambda: build_name(software_hash())
    templates.globals["say"] = lambda code, **values: say(Message(code, **values))
    templates.globals["language"] = current_language.get
    return templates


def _faces(dice: Dice) -> str:
    return "-".join(map(str, dice))


def _jpeg_address(jpeg: bytes) -> str:
    """The address holds the picture itself, so that the page needs no other file."""
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
