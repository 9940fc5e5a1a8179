"""Finds words on a page that are in the wrong language, or are meant for programmers."""

import re
from functools import cache

from tablectl.language.catalogue import ENGLISH, languages, written_in

# A name such as place_6, a code such as station.ok, an unfilled blank, or a quoted command.
PROGRAMMERS_WORDS = re.compile(r"\b[a-z]+[_.][a-z_\d]{2,}\b|[{}`]|\b(?:undefined|null|NaN)\b")
# The list of devices is left out, since it has the names of files and hosts.
READ_PAGE = """() => [...document.body.children]
    .map((part) => part.innerText.replace(document.getElementById("devices")?.innerText, ""))
    .join(" ")"""


def _words(text):
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\{.*?\}", "", text).lower()))


@cache
def _only_english(language):
    own = [*written_in(language).values(), *languages().values()]
    return _words(" ".join(written_in(ENGLISH).values())) - _words(" ".join(own))


def not_for_the_crew(page, language):
    text = page.evaluate(READ_PAGE)
    found = [*PROGRAMMERS_WORDS.findall(text), *sorted(_words(text) & _only_english(language))]
    return [f'"{word}" is not for this crew' for word in found]
