"""No language's words are cut off or too small, in any view, on any size of screen."""

import pytest

from tests.support.overflow import overflowing
from tests.support.tour import SCENES, tour


@pytest.mark.parametrize("game", SCENES)
def test_no_string_overflows(game, table, station, stack, new_page):
    faults = [
        f"{view}, at {size}, in {language}: {fault}"
        for page, view, size, language in tour(game, table, stack, new_page, station.address)
        for fault in overflowing(page)
    ]
    assert not faults, "\n".join(faults)


def test_a_string_that_is_too_long_small_or_faint_is_found(page):
    page.set_content(
        '<button id="key" style="width: 40px">Incomprensibilmente</button>'
        '<p id="print" style="font-size: 7px">Small</p><p>Fine</p>'
        '<p id="dark" style="background: #234; color: #000">Faint</p>'
    )
    assert overflowing(page) == [
        '"Incomprensibilmente" in #key overflows',
        '"Small" in #print is only 7.0 px',
        '"Faint" in #dark is too faint',
    ]
