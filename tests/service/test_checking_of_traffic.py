"""Each test's traffic is held to the schemas by a quick check, which must let nothing by."""

import pytest
from jsonschema import ValidationError

from tests.support.schemas import conforms
from tests.support.tables import Desk


@pytest.mark.parametrize("fault", [{"net": "1000"}, {"unheard_of": 1}], ids=["type", "new field"])
def test_a_fault_deep_in_a_reply_is_found_after_the_sound_reply_has_passed(fault):
    desk = Desk()
    desk.bet("pass", 10)
    reply = desk.ask("roll", dice=[3, 4])
    conforms("reply", reply)
    reply["event"]["settlements"][0] |= fault
    with pytest.raises(ValidationError):
        conforms("reply", reply)
