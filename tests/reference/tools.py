"""The page on CSV columns, scores, a sensor's readings and the pytest fixture."""

import inspect

from tablectl.records.export import EventRow, LedgerRow, MoneyRow, WhoAndWhere
from tablectl.records.ledger import TransferReason
from tablectl.records.scoring.scores import FinalScore
from tablectl.testing import SimulatedTable
from tablectl.wire.sensor_messages import SentReading
from tests.reference.source import brief_table, comments, docstring, grouped, members, table


def tools_page():
    yield "# Records, sensors and the fixture"
    yield "## CSV columns"
    for row in WhoAndWhere, EventRow, MoneyRow, LedgerRow:
        yield docstring(row)
        yield brief_table(["Column", "Meaning"], _rows(row, row._fields))
    yield members(TransferReason, "`why`")
    yield "## A sensor's scores"
    yield members(FinalScore, "Score")
    yield "## A reading from a sensor of your own"
    required = [f"`{name}`" for name, key in SentReading.model_fields.items() if key.is_required()]
    yield f"It must have {' and '.join(required)}. An unknown field is refused."
    yield table(["Field", "Meaning"], _rows(SentReading, SentReading.model_fields))
    yield "## `simulated_table`"
    yield "Its `host`, `port` and `name` say where to subscribe."
    public = (item for item in vars(SimulatedTable).items() if not item[0].startswith("_"))
    yield table(["Member", "Does"], (_member(*item) for item in public))


def _rows(kind, names):
    return grouped((f"`{name}`", comments(kind).get(name, "")) for name in names)


def _member(name, member):
    if isinstance(member, property):
        return f"`{name}`", docstring(member.fget)
    _, *parameters = inspect.signature(member).parameters.values()
    listed = ", ".join(str(one.replace(annotation=one.empty)) for one in parameters)
    return f"`{name}({listed})`", docstring(member)
