"""What the first release left unsaid, filled in at the edge so that nothing inside need know."""

from typing import Any

from tablectl.table.commands import Cause

WITH_A_CAUSE = ("no_roll", "void", "correct")


def event_with_cause(event: dict[str, Any]) -> dict[str, Any]:
    """Before there was a `cause`, a die was called cocked by saying so in the reason.

    Old journals must report as they always did.
    """
    return event | {"cause": Cause.COCKED} if _reads_as_cocked(event.get("type"), event) else event


def command_with_cause(name: str, fields: dict[str, Any]) -> dict[str, Any]:
    """Words are no evidence of a cause, so a new event must not be taken for one of those."""
    return fields | {"cause": Cause.OTHER} if _reads_as_cocked(name, fields) else fields


def _reads_as_cocked(name: object, fields: dict[str, Any]) -> bool:
    if name not in WITH_A_CAUSE or fields.get("cause") is not None:
        return False
    return Cause.COCKED in str(fields.get("reason")).lower()
