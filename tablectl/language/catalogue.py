"""Puts a message into words.

Each language is a folder, with a JSON file for each subject. The code `doubts.cocked` is the key
`cocked` in `doubts.json`. A blank is written `{name}`. One that takes a list may give the separator
after a colon, as in `{faces:-}`; the default is a comma. Only pages and reports use anything but
English.

A game's package may have a `language` folder of the same form, whose sentences are added to these.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Formatter

from tablectl.language.message import Message, Money, Value

ENGLISH = "en"
PACKAGE = files("tablectl")
MARKS = {".": Message("about.decimal_mark"), ",": Message("about.thousands_mark")}
current_language = ContextVar("current_language", default=ENGLISH)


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


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Within it, this thread puts messages into that language, and not into English."""
    before = current_language.set(language)
    try:
        yield
    finally:
        current_language.reset(before)


def say(message: Message) -> str:
    subject, _, key = message.code.partition(".")
    sentence = sentences(subject, current_language.get()).get(key) or sentences(subject)[key]
    return _Blanks().vformat(sentence, (), dict(message.values))


def written(value: Value, format_spec: str = "") -> str:
    """A number, a sum or a message, as it would be written in a sentence's blank."""
    return _Blanks().format_field(value, format_spec)


class _Blanks(Formatter):
    def format_field(self, value: Value, format_spec: str) -> str:
        if isinstance(value, Message):
            return say(value)
        if isinstance(value, tuple):
            separator = format_spec or ", "
            return separator.join(self.format_field(item, "") for item in value)
        if isinstance(value, Money):
            amount = _with_own_marks(value.amount)
            money = say(Message("about.money", amount=amount, currency=value.currency))
            return ("-" if value.cents < 0 else "") + money.strip()
        if isinstance(value, str):
            return format(value, format_spec)
        return _with_own_marks(format(value, format_spec))


def _with_own_marks(number: str) -> str:
    return "".join(say(MARKS[letter]) if letter in MARKS else letter for letter in number)
