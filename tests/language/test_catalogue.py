"""The source and the catalogue agree, so that no message can fail as it is put into words."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

from jinja2 import Environment, nodes

import tablectl
from tablectl.language.catalogue import say, sentences
from tablectl.language.message import Message, verbatim

SOURCE = Path(tablectl.__file__).parent
CATALOGUE = {
    f"{file.stem}.{key}": sentence
    for file in (SOURCE / "language" / "en").glob("*.json")
    for key, sentence in sentences(file.stem).items()
}
# The codes of these subjects are made from names, such as a bet's or a device's.
LOOKED_UP = ("about.", "bets.", "calls.", "names.", "zones.")


@cache
def messages_in_the_source():
    """Each has its place, its code, and the names of its values."""
    return [*messages_in_python(), *messages_in_templates()]


def messages_in_python():
    # That one only passes on the templates' messages.
    for file in set(SOURCE.rglob("*.py")) - {SOURCE / "records/output/templating.py"}:
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Message":
                place = f"{file.relative_to(SOURCE)}:{node.lineno}"
                (code,) = node.args
                assert isinstance(code, ast.Constant), f"{place}: write the code out"
                yield place, code.value, {given.arg for given in node.keywords}


def messages_in_templates():
    for file in SOURCE.glob("records/**/*.html"):
        for call in Environment().parse(file.read_text("utf-8")).find_all(nodes.Call):
            if getattr(call.node, "name", None) == "say":
                (code,) = call.args
                yield f"{file.name}:{call.lineno}", code.value, {given.key for given in call.kwargs}


def blanks(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


def test_each_message_has_a_sentence_with_the_same_blanks():
    for place, code, given in messages_in_the_source():
        assert code in CATALOGUE, place
        assert given == blanks(CATALOGUE[code]), place


def test_each_sentence_is_used():
    used = {code for _, code, _ in messages_in_the_source()}
    pages = "".join(file.read_text("utf-8") for file in SOURCE.glob("station/page/**/*.js"))
    used |= set(re.findall(r'\bsay\(\s*"([\w.]+)"', pages))
    # A page may also keep a code in a table, to say it later.
    used |= set(re.findall(r'"(\w+\.[\w.]+)"', pages)) & CATALOGUE.keys()
    assert used <= CATALOGUE.keys()
    assert {code for code in CATALOGUE if not code.startswith(LOOKED_UP)} <= used


def test_what_people_typed_is_not_taken_for_a_blank():
    assert say(verbatim("{text} {0.__class__}")) == "{text} {0.__class__}"


def test_lists_and_inner_messages_are_put_into_words():
    inner = (verbatim("one"), 2)
    assert say(Message("common.verbatim", text=inner)) == "one, 2"
