"""The pages on commands, and on what the table publishes."""

from collections import defaultdict
from enum import Enum
from typing import Literal, get_args, get_origin

from tablectl.language.catalogue import say
from tablectl.mqtt.payloads import Accepted, Refused, Status
from tablectl.rules.games import GAMES
from tablectl.rules.layout import Layout
from tablectl.rules.refusal import Reason
from tablectl.table.commands import Envelope, Question
from tablectl.table.events import Event, Stamped
from tablectl.table.showing.sheet import Task
from tablectl.table.showing.view import View
from tablectl.wire.commands import COMMANDS, check_for
from tablectl.wire.shapes import alternatives, fields_of, is_record
from tests.reference.source import brief_table, comments, docstring, grouped, members, table

STAMPS = {field.key for field in fields_of(Stamped)}
# These are large, and each is described elsewhere or is for the set-up page alone.
NOT_EXPANDED = {"house", "setup", "command", "dropped", "replayed", "event", "events"}
NOT_EXPANDED |= {"state", "last", "proposal"}


def commands_page():
    groups = defaultdict(list)
    for kind in COMMANDS.values():
        groups[_heading_for(kind)].append(kind)
    yield "# Commands"
    yield "[Sending commands](../commands.md) explains them. A field in brackets is optional."
    for heading, kinds in groups.items():
        yield f"## {heading}"
        yield table(["`cmd`", "Fields", "Does"], map(_command_row, kinds))
    yield "## Fields that any command may have"
    yield "Over MQTT, each also needs an `id`."
    said = comments(Envelope)
    yield table(["Field", "Meaning"], ([f"`{name}`", said[name]] for name in said))
    yield "## What each field takes"
    takes = defaultdict(dict)
    for kind in *COMMANDS.values(), Envelope:
        for field in fields_of(kind):
            if not field.is_tag:
                takes[say(check_for(field).wanted)][f"`{field.key}`"] = None
    yield table(["Field", "Takes"], ([", ".join(keys), what] for what, keys in takes.items()))
    yield "## Reasons for a refusal"
    yield members(Reason, "`reason`")


def _heading_for(kind):
    if issubclass(kind, Question):
        return "Questions, which record nothing"
    owners = [game for game in GAMES.values() if kind in game.commands]
    return f"In {owners[0].title}" if len(owners) == 1 else "In any game"


def _command_row(kind):
    fields = [field for field in fields_of(kind) if not field.is_tag]
    keys = [f"`{field.key}`" if field.required else f"[`{field.key}`]" for field in fields]
    said = comments(kind)
    notes = [f"`{field.key}`: {said[field.name]}" for field in fields if field.name in said]
    assert docstring(kind), f"{kind.__name__} needs a docstring, which the manual quotes"
    return f"`{kind.cmd}`", ", ".join(keys), " ".join([docstring(kind), *notes])


def payloads_page():
    parts = {}
    yield "# Events, state and replies"
    yield (
        "Money is in cents. A field that is not named here is for the journal's own use, and one "
        "in brackets is left out when it has nothing to say. `tablectl schema` has the exact types."
    )
    yield "## Every event"
    yield _fields_table([Stamped], parts)
    for name, (kinds, doc) in _events().items():
        yield f"### Event `{name}`"
        if doc:
            yield doc
        yield _fields_table(kinds, parts, leaving_out=STAMPS)
    for heading, kind in ("State", View), ("Status", Status), ("Layout", Layout):
        yield from (f"## {heading}", docstring(kind), _fields_table([kind], parts))
    for heading, kind in ("An accepted command", Accepted), ("A refusal", Refused):
        yield from (f"## {heading}", docstring(kind), _fields_table([kind], parts))
    yield "## Parts"
    written = set()
    while waiting := [name for name in parts if name not in written]:
        written.add(waiting[0])
        kind = parts[waiting[0]]
        yield from (f"### {waiting[0]}", docstring(kind), _fields_table([kind], parts))
    yield "### What a line of the sheet asks"
    yield members(Task, "`do`")


def _events():
    """By `type`. A game's command makes an event of its own, whose type is in its result."""
    events = {}
    for event in alternatives(Event):
        if hasattr(event, "type"):
            events[event.type] = ([event], docstring(event))
            continue
        result = next(field for field in fields_of(event) if field.name == "result")
        for kind in alternatives(result.annotation):
            name = next(field.default for field in fields_of(kind) if field.key == "type")
            kinds, _ = events.get(name, ([], ""))
            events[name] = ([*kinds, kind, _Beside(event)], f"The command `{name}` makes it.")
    return events


class _Beside:
    """Stands for the fields of an event, other than its game's result."""

    def __init__(self, event):
        self.event = event


def _fields_table(kinds, parts, leaving_out=frozenset()):
    rows = {}
    for kind in kinds:
        for field, comment in _published_fields(kind):
            if field.key not in leaving_out and field.key != "type":
                key = f"[`{field.key}`]" if field.omissible else f"`{field.key}`"
                _, values, earlier = rows.get(field.key, ("", [], ""))
                rows[field.key] = key, [*values, *_values(field, parts)], earlier or comment
    cells = ((key, ", ".join(dict.fromkeys(values)), said) for key, values, said in rows.values())
    return brief_table(["Field", "Holds", "Meaning"], grouped(cells))


def _published_fields(kind):
    is_beside = isinstance(kind, _Beside)
    kind = kind.event if is_beside else kind
    for field in fields_of(kind):
        if field.private or (is_beside and field.name == "result"):
            continue
        if field.flat:
            for part in alternatives(field.annotation):
                yield from _published_fields(part)
        else:
            yield field, comments(kind).get(field.name, "")


def _values(field, parts):
    """A field's choices, or links to the records that it holds."""
    if field.key in NOT_EXPANDED:
        return
    waiting = alternatives(field.annotation)
    for kind in waiting:
        if get_origin(kind) is Literal:
            yield from (f"`{str(value).lower()}`" for value in get_args(kind))
        elif get_args(kind):
            held = (one for one in get_args(kind) if one is not Ellipsis)
            waiting += [each for one in held for each in alternatives(one)]
        elif issubclass(kind, Enum):
            yield from (f"`{member.value}`" for member in kind)
        elif is_record(kind) and kind.__name__ != "Message":
            parts[kind.__name__] = kind
            yield f"[{kind.__name__}](#{kind.__name__.lower()})"
