"""What a check finds."""

from typing import NamedTuple


class Finding(NamedTuple):
    part: str
    verdict: str  # ok, FAIL, or note for what may be as it should
    detail: str  # of a failure: the cause, and how to mend it


def judged(part: str, sound: bool, detail: str, remedy: str = "") -> Finding:
    return Finding(
        part, "ok" if sound else "FAIL", f"{detail}; {remedy}" if remedy and not sound else detail
    )
