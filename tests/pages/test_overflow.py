"""No language's words are cut off, overlaid or too small, in any view, on any size of screen."""

import os

import pytest

from tests.support.overflow import overflowing
from tests.support.programs import CHROMIUM_FLAGS, CHROMIUMS, required
from tests.support.tour import SCENES, tour
from tests.support.wording import not_for_the_crew

ONLY_DEJAVU = """<fontconfig>
  <dir>/usr/share/fonts</dir>
  <cachedir>{cache}</cachedir>
  <selectfont>
    <rejectfont><glob>*.*</glob></rejectfont>
    <acceptfont><glob>*/DejaVu*</glob></acceptfont>
  </selectfont>
</fontconfig>"""
WIDTH_IN = """(family) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = `100px ${family}, "DejaVu Sans"`;
    return pen.measureText("0").width;
}"""


@pytest.fixture(scope="module")
def browser(browser, tmp_path_factory):
    """Its only typeface is DejaVu, which is wide, and is all that a bare Pi has."""
    folder = tmp_path_factory.mktemp("fonts")
    (folder / "fonts.conf").write_text(ONLY_DEJAVU.format(cache=folder))
    with_one_face = browser.browser_type.launch(
        executable_path=required(*CHROMIUMS, package="chromium"),
        args=CHROMIUM_FLAGS,
        env={**os.environ, "FONTCONFIG_FILE": str(folder / "fonts.conf")},
    )
    yield with_one_face
    with_one_face.close()


def test_the_browser_has_no_narrower_face(page):
    assert page.evaluate(WIDTH_IN, "'Liberation Sans', Arial") == pytest.approx(63.6, abs=0.5)


@pytest.mark.parametrize("game", SCENES)
def test_no_string_overflows(game, table, station, stack, new_page):
    faults = [
        f"{view}, at {size}, in {language}: {fault}"
        for page, view, size, language in tour(game, table, stack, new_page, station.address)
        for fault in [*overflowing(page), *not_for_the_crew(page, language)]
    ]
    assert not faults, "\n".join(faults)


def test_a_string_that_is_too_long_small_faint_or_overlaid_is_found(page):
    page.set_content(
        '<button id="key" style="width: 40px">Incomprensibilmente</button>'
        '<p id="print" style="font-size: 7px">Small</p><p>Fine</p>'
        '<p id="dark" style="background: #234; color: #000">Faint</p>'
        '<p id="under" style="margin: 0">12,50</p><p id="over" style="margin: -1em 0">100</p>'
    )
    assert overflowing(page) == [
        '"Incomprensibilmente" in #key overflows',
        '"Small" in #print is only 7.0 px',
        '"Faint" in #dark is too faint',
        '"100" in #over overlaps "12,50" in #under',
    ]
