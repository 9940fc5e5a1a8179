"""Records on paper: nothing is wider than the page, cut off, or folded away."""

from dataclasses import replace

import numpy as np
import pytest

from tablectl.language.catalogue import languages
from tablectl.vision.reading.annotate import jpeg
from tests.records.test_mended_records import late_bet, restore
from tests.support.evidence import put_file
from tests.support.tables import cli

MARGIN_MM = 15
PAPER_WIDTHS_MM = {"A4": 210, "Letter": 215.9}
PIXELS_PER_MM = 96 / 25.4
UNBROKEN = "W" * 300
RICH = """
version = 1
[craps]
maximum = 1000000
"""
FIND_FAULTS = """() => {
  const faults = [];
  for (const part of document.body.querySelectorAll("*")) {
    const box = part.getBoundingClientRect();
    const name = `${part.tagName} ${part.textContent.slice(0, 40)}`;
    const frame = (part.ownerSVGElement ?? document.documentElement).getBoundingClientRect();
    if (box.width && (box.left < frame.left - 1 || box.right > frame.right + 1)) {
      faults.push(`sticks out: ${name}`);
    }
    const isBlock = part instanceof HTMLElement && part.clientWidth;
    if (isBlock && part.scrollWidth > part.clientWidth + 1) {
      faults.push(`overflows: ${name}`);
    }
    if (part.matches("pre, img") && !part.checkVisibility()) {
      faults.push(`hidden: ${name}`);
    }
  }
  return faults;
}"""


def faults_in_print(page):
    page.emulate_media(media="print")
    faults = []
    for paper, width in PAPER_WIDTHS_MM.items():
        printable = round((width - 2 * MARGIN_MM) * PIXELS_PER_MM)
        page.set_viewport_size({"width": printable, "height": 1000})
        faults += [f"{paper}: {fault}" for fault in page.evaluate(FIND_FAULTS)]
    return faults


def awkward_night(desk, folder):
    """Gives the commands that make a report and a packet with every section, and long words."""
    desk.roll(11)
    session = desk.do("open_session", crew=["W" * 60] * 3, dice_set="W" * 30)["seq"]
    desk.do("void", reason=UNBROKEN)
    for player in range(1, 9):
        desk.bet("pass", 250_000 if player == 1 else 10, player)
    late_bet(desk, "field", 1000)
    proposal = desk.see(2, 3)["seq"]
    picture = jpeg(np.full((1080, 1920, 3), 99, np.uint8))
    put_file(folder, proposal, picture)
    roll = desk.do("confirm", proposal=proposal)["seq"]
    desk.roll(33, 34)
    desk.do("amend", roll=roll, dice=[3, 3], reason=UNBROKEN)
    desk.do("no_roll", reason=UNBROKEN)
    note = desk.do("note", text=UNBROKEN, roll=roll)["seq"]
    desk.recorded.record(replace(desk.journal.event(note), simulated=True, text="Short."))
    restore(desk, 3)
    for _ in range(30):
        desk.roll(22, 34)
    desk.do("close_session")
    desk.do("adjust", player=1, net=12_345_678, reason=UNBROKEN, roll=roll)
    reports = [("report", "--session", session, "--language", code) for code in languages()]
    return [*reports, ("dispute", roll)]


@pytest.fixture
def records(desk_for, tmp_path):
    made = []
    for command in awkward_night(desk_for(rules=RICH), tmp_path):
        made.append(tmp_path / f"{command[0]}-{command[-1]}.html")
        assert cli(*command, "--data", tmp_path, "--out", made[-1]).exit_code == 0
    return made


def test_nothing_is_wider_than_the_page_or_clipped(records, page):
    for record in records:
        page.goto(record.as_uri())
        assert faults_in_print(page) == []
