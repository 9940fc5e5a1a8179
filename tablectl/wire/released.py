"""What the first release left unsaid, filled in at the edge so that nothing inside need know."""

from typing import Any

from tablectl.table.commands import Cause

WITH_A_CAUSE = ("no_roll", "void", "correct")


def cause_in_reason(name: object, fields: dict[str, Any]) -> dict[str, Any]:
    """Before there was a `cause`, a die was called cocked by saying so in the reason.

    Old journals must report as they always did, and so must programs that still send only a reason.
    """
    if name not in WITH_A_CAUSE or fields.get("cause") is not None:
        return fields
    if Cause.COCKED in str(fields.get("reason")).lower():
        return fields | {"cause": Cause.COCKED}
    return fields
