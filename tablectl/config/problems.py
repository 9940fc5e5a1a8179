"""Turns pydantic's errors into sentences for whoever wrote the file."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from tablectl.config.settings import SettingsError, as_written, unknown_key


class UnknownKeyError(ValueError):
    """Raised by the validator of a dictionary's keys. Its message says what is allowed."""


class ProblemWording(NamedTuple):
    """How one kind of file words its problems.

    `templates` has a sentence for each of pydantic's error types that needs one. In it, `{path}`
    is the key and `{found}` is a clause that quotes the value. Any other error is given in the
    words of the validator that raised it.
    """

    templates: Mapping[str, str]
    quotes_sections: bool  # If so, a value that is a whole section is quoted too.


class Problem(NamedTuple):
    path: tuple[str, ...]  # The keys that lead to it from the table that was checked.
    sentence: str


def problems_in(
    error: ValidationError,
    model: type[BaseModel],
    wording: ProblemWording,
    within: Sequence[str] = (),
) -> list[Problem]:
    """Explains each of `model`'s complaints. `within` is where its table lies in the file."""
    problems = []
    for fault in error.errors():
        path = tuple(str(key) for key in fault["loc"])
        cause = fault.get("ctx", {}).get("error")
        if isinstance(cause, SettingsError):
            # A validator has checked a part by itself, and has already explained the problem.
            problems.append(Problem(path, str(cause)))
            continue
        if isinstance(cause, UnknownKeyError):
            path = path[:-1]  # pydantic ends the path of a dictionary's key with "[key]".
        full_path = ".".join((*within, *path))
        if isinstance(cause, UnknownKeyError):
            complaint = str(cause)
        elif fault["type"] == "extra_forbidden":
            complaint = unknown_key(path[-1], _section_at(model, path[:-1]).model_fields)
        else:
            complaint = _about_the_value(fault, full_path, wording)
        problems.append(Problem(path, f"{full_path}: {complaint}"))
    return problems


def _about_the_value(fault: ErrorDetails, path: str, wording: ProblemWording) -> str:
    found = f"; found {as_written(fault['input'])}"
    if isinstance(fault["input"], dict) and not wording.quotes_sections:
        found = ""
    if fault["type"] in wording.templates:
        return wording.templates[fault["type"]].format(path=path, found=found)
    return fault["msg"].removeprefix("Value error, ").replace("Input should", "must") + found


def _section_at(model: type[BaseModel], path: Sequence[str]) -> type[BaseModel]:
    for key in path:
        annotation: Any = model.model_fields[key].annotation
        # An optional section is annotated `Section | None`.
        model = (get_args(annotation) or [annotation])[0]
    return model
