"""Puts a message into words.

The catalogue is the folder `en`, with a JSON file for each subject. The code `doubts.cocked` is
the key `cocked` in `doubts.json`. A blank is written `{name}`. One that takes a list may give the
separator after a colon, as in `{faces:-}`; the default is a comma.
"""

import json
from functools import cache
from importlib.resources import files
from string import Formatter

from tablectl.language.message import Message, Value


@cache
def sentences(subject: str) -> dict[str, str]:
    file = files("tablectl.language") / "en" / f"{subject}.json"
    loaded: dict[str, str] = json.loads(file.read_text("utf-8"))
    return loaded


def whole_catalogue() -> dict[str, str]:
    """Every sentence by its code, for a page that puts messages into words itself."""
    subjects = [
        file.name.removesuffix(".json") for file in (files("tablectl.language") / "en").iterdir()
    ]
    return {
        f"{subject}.{key}": sentence
        for subject in sorted(subjects)
        for key, sentence in sentences(subject).items()
    }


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
