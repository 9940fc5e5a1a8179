"""How a JSON object becomes a typed command. pydantic checks it, and gives its schema too."""

from functools import cache
from types import NoneType
from typing import Annotated, Any, Literal, get_args

import pydantic
from pydantic import BaseModel, ConfigDict, ValidationError, WithJsonSchema, create_model

from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.commands import Command, Envelope, Question, Request
from tablectl.wire.checks import CHECKS, ValueCheck
from tablectl.wire.codec import Json, encode
from tablectl.wire.messages import LONGEST_ID, SentId
from tablectl.wire.released import command_with_cause
from tablectl.wire.shapes import Field, alternatives, fields_of, without_notes

COMMANDS: dict[str, type] = {kind.cmd: kind for kind in alternatives(Command | Question)}
ID_SCHEMA = {"type": ["string", "integer"], "minLength": 1, "maxLength": LONGEST_ID}
LONGEST_FIELD_SHOWN = 40


def parse(message: Json) -> Request:
    typed_name = message.get("cmd")
    name = typed_name.lower() if isinstance(typed_name, str) else None
    if name not in COMMANDS:
        raise Refusal(Reason.INVALID, Message("refusals.unknown_command", names=tuple(COMMANDS)))
    kind = COMMANDS[name]
    _check_fields_are_known(kind, message)
    try:
        # Whether an id is needed depends on who is asking, so it is checked elsewhere.
        checked = _model(kind).model_validate(message | {"cmd": name, "id": None})
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        wanted = check_for(_fields(kind)[key]).wanted
        refusal = Message("refusals.bad_field", cmd=message["cmd"], field=key, what=wanted)
        raise Refusal(Reason.INVALID, refusal) from None
    values = command_with_cause(name, vars(checked))
    return Request(_filled(kind, values), _filled(Envelope, values))


def to_message(request: Request, sent_id: SentId) -> Json:
    """What a station would send for this request."""
    message: Json = encode(request.command) | encode(request.envelope)
    return message | {"id": sent_id}


def command_schema() -> Json:
    return {"anyOf": [_model(kind).model_json_schema() for kind in COMMANDS.values()]}


def _check_fields_are_known(kind: type, message: Json) -> None:
    allowed = ("id", *_fields(kind))
    unknown = message.keys() - {"cmd", *allowed}
    if unknown:
        shown = min(unknown)[:LONGEST_FIELD_SHOWN]
        refusal = Message(
            "refusals.unknown_field", cmd=message["cmd"], field=shown, allowed=allowed
        )
        raise Refusal(Reason.INVALID, refusal)


def _filled(kind: type, values: Json) -> Any:
    """To give null for a field that has a default is the same as to leave it out."""
    given = {
        field.name: values[field.name]
        for field in fields_of(kind)
        if not field.is_tag and (field.required or values[field.name] is not None)
    }
    return kind(**given)


@cache
def _fields(kind: type) -> dict[str, Field]:
    fields = (*fields_of(kind), *fields_of(Envelope))
    return {field.name: field for field in fields if not field.is_tag}


@cache
def _model(kind: Any) -> type[BaseModel]:
    """Each model is built when it is first needed, since building them all takes a Pi a second."""
    definitions: dict[str, Any] = {
        "cmd": (Literal[kind.cmd], ...),
        "id": (Annotated[Any, WithJsonSchema(ID_SCHEMA)], ...),
    }
    for name, field in _fields(kind).items():
        annotation, wanted = check_for(field)
        if field.required:
            definitions[name] = (annotation, pydantic.Field(description=say(wanted)))
        else:
            definitions[name] = (annotation | None, pydantic.Field(None, description=say(wanted)))
    return create_model(kind.cmd, __config__=ConfigDict(strict=True, extra="forbid"), **definitions)


def check_for(field: Field) -> ValueCheck:
    annotation = without_notes(field.annotation) if field.omissible else field.annotation
    if field.default is None:
        (annotation,) = (member for member in get_args(annotation) if member is not NoneType)
    return CHECKS[annotation]
