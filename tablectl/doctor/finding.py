"""What a check finds."""

from enum import StrEnum
from typing import NamedTuple


class Result(StrEnum):
    OK = "ok"
    FAIL = "FAIL"
    NOTE = "note"  # It is worth a look, but may be just as it should.


class Finding(NamedTuple):
    part: str
    result: Result
    detail: str  # For a failure, this gives the cause and how to mend it.


def passed(part: str, detail: str) -> Finding:
    return Finding(part, Result.OK, detail)


def failed(part: str, problem: str, remedy: str = "") -> Finding:
    return Finding(part, Result.FAIL, f"{problem}; {remedy}" if remedy else problem)


def note(part: str, detail: str) -> Finding:
    return Finding(part, Result.NOTE, detail)


def passed_if(ok: bool, part: str, detail: str, remedy: str = "") -> Finding:
    return passed(part, detail) if ok else failed(part, detail, remedy)
