"""Puts a message into words.

Each language is a folder, with a JSON file for each subject. The code `doubts.cocked` is the key
`cocked` in `doubts.json`. A blank is written `{name}`. One that takes a list may give the separator
after a colon, as in `{faces:-}`; the default is a comma. Only pages use anything but English.
"""

import json
from functools import cache
from importlib.resources import files
from string import Formatter

from tablectl.language.message import Message, Value

ENGLISH = "en"


@cache
def sentences(subject: str, language: str = ENGLISH) -> dict[str, str]:
    file = files("tablectl.language") / language / f"{subject}.json"
    loaded: dict[str, str] = json.loads(file.read_text("utf-8"))
    return loaded


def languages() -> dict[str, str]:
    """Each language's own name for itself, by its code. A folder with `about.json` is one."""
    folders = files("tablectl.language").iterdir()
    codes = sorted(folder.name for folder in folders if (folder / "about.json").is_file())
    return {code: sentences("about", code)["name"] for code in codes}


def written_in(language: str) -> dict[str, str]:
    """The sentences that a language has, by their codes. Translators' tools leave gaps empty."""
    names = sorted(file.name for file in (files("tablectl.language") / language).iterdir())
    subjects = [name.removesuffix(".json") for name in names if name.endswith(".json")]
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
