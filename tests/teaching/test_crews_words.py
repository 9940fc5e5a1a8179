"""Which throws are learnt from, and what the crew is taken to have said of each."""

from tablectl.language.message import Message
from tablectl.records.history.span import whole
from tablectl.records.scoring.vouched_throws import crews_words
from tests.support.tables import Desk, keyed_at

UNCLEAR = Message("doubts.unclear")


def words(desk):
    return crews_words(desk.journal, whole(desk.journal))


def test_a_word_goes_with_the_event_that_has_the_film():
    desk = Desk()
    confirmed = desk.see(2, 3)["seq"]
    desk.do("confirm", proposal=confirmed)
    overruled = desk.see(1, 1)["seq"]
    desk.roll(14)
    missed = desk.roll(66)["seq"]
    keyed_first = desk.see(doubt=UNCLEAR, keyed=keyed_at(1, desk.roll(26)))["seq"]
    desk.see(5, 5)
    assert words(desk) == {
        confirmed: (2, 3),
        overruled: (1, 4),
        missed: (6, 6),
        keyed_first: (2, 6),
    }


def test_a_roll_that_stood_by_itself_counts_only_once_it_is_corrected():
    desk = Desk(accept="auto")
    desk.see(2, 2)
    misread = desk.see(2, 3)["seq"]
    desk.do("correct", dice=[3, 3], reason="misread")
    assert words(desk) == {misread: (3, 3)}


def test_the_last_word_counts():
    desk = Desk()
    amended, struck_out, kept, corrected = (desk.roll(dice)["seq"] for dice in (22, 23, 33, 44))
    desk.do("correct", dice=[4, 5], reason="miskeyed")
    desk.do("correct", dice=[5, 5], reason="miskeyed again")
    desk.roll(12)
    desk.do("void", reason="short", cause="short")
    desk.do("amend", roll=amended, dice=[1, 3], reason="film")
    desk.do("amend", roll=struck_out, no_roll=True, reason="film")
    assert words(desk) == {amended: (1, 3), kept: (3, 3), corrected: (5, 5)}


def test_only_a_cocked_no_roll_is_kept():
    desk = Desk()
    cocked = desk.see(2, 3)["seq"]
    desk.do("no_roll", cause="cocked")
    desk.see(2, 3)
    desk.do("no_roll", cause="short")
    voided = desk.roll(44)["seq"]
    desk.do("void", reason="on a chip", cause="cocked")
    assert words(desk) == {cocked: (), voided: ()}
