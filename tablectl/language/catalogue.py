"""Puts a message into words.

Each language is a folder, with a JSON file for each subject. The code `doubts.cocked` is the key
`cocked` in `doubts.json`. A blank is written `{name}`. One that takes a list may give the separator
after a colon, as in `{faces:-}`; the default is a comma. Only pages use anything but English.

A game's package may have a `language` folder of the same form, whose sentences are added to these.
"""

import json
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Formatter

from tablectl.language.message import Message, Value

ENGLISH = "en"
PACKAGE = files("tablectl")


@cache
def sentences(subject: str, language: str = ENGLISH) -> dict[str, str]:
    """The sentences of one subject, by their keys."""
    found: dict[str, str] = {}
    for folder in _folders(language):
        file = folder / f"{subject}.json"
        if file.is_file():
            found |= json.loads(file.read_text("utf-8"))
    return found


@cache
def _folders(language: str) -> list[Traversable]:
    games = sorted((PACKAGE / "rules").iterdir(), key=lambda game: game.name)
    folders = (owner / "language" / language for owner in [PACKAGE, *games])
    return [folder for folder in folders if folder.is_dir()]


def languages() -> dict[str, str]:
    """Each language's own name for itself, by its code. A folder with `about.json` is one."""
    folders = (PACKAGE / "language").iterdir()
    codes = sorted(folder.name for folder in folders if (folder / "about.json").is_file())
    return {code: sentences("about", code)["name"] for code in codes}


def written_in(language: str) -> dict[str, str]:
    """The sentences that a language has, by their codes. Translators' tools leave gaps empty."""
    names = {file.name for folder in _folders(language) for file in folder.iterdir()}
    subjects = sorted(name.removesuffix(".json") for name in names if name.endswith(".json"))
    return {
        f"{subject}.{key}": sentence
        for subject in subjects
        for key, sentence in sentences(subject, language).items()
        if sentence
    }


def whole_catalogue(language: str = ENGLISH) -> dict[str, str]:
    """Every sentence, for a page that words messages itself. English fills any gap."""
    return written_in(ENGLISH) | written_in(language)


def say(message: Message) -> str:
    subject, _, key = message.code.partition(".")
    return _Blanks().vformat(sentences(subject)[key], (), dict(message.values))


class _Blanks(Formatter):
    def format_field(self, value: Value, format_spec: str) -> str:
        if isinstance(value, Message):
            return say(value)
        if isinstance(value, tuple):
            separator = format_spec or ", "
            return separator.join(self.format_field(item, "") for item in value)
        return format(value, format_spec)
