"""The manual's examples are real."""

import re
from pathlib import Path

import pytest

from firmware_bridge.framing import Decoder
from tablectl.config.house.file import read_house
from tablectl.rules.craps.catalogue import bets_of
from tablectl.rules.craps.edge import bets_without_edge, house_edge
from tablectl.rules.money import show_rate
from tablectl.wire.commands import parse
from tablectl.wire.messages import read_message
from tests.reference import __main__ as reference
from tests.support.tables import cli

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: page.read_text() for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
}


def test_the_house_rules_example_loads():
    house = read_house(re.search(r"```toml\n(.*?)```", PAGES["house-rules.md"], re.DOTALL)[1])
    assert house.craps.minimum == 2500
    assert house.offers("buy_4")
    assert not bets_without_edge(house)


def test_the_protocols_example_lines_are_sound():
    lines = Decoder().feed(PAGES["serial-protocol.md"].encode())
    assert [words[:2] for words in lines] == [["TD1", "5e1f00c2"], ["TD1", "ack"]]


@pytest.mark.parametrize("name", reference.PAGES)
def test_the_reference_is_what_the_types_say(name):
    written = (reference.FOLDER / name).read_text("utf-8")
    assert written == reference.text_of(name), "run make reference"


def test_every_example_of_a_command_parses():
    examples = re.findall(r"""'(\{"cmd".*?\})'""", "".join(PAGES.values()))
    assert len([parse(read_message(example.encode())) for example in examples]) >= 2


def test_the_lamps_examples_load(tmp_path):
    blocks = re.findall(r"```(?:toml|text)\n(.*?)```", PAGES["lamps.md"], re.DOTALL)
    strip, colours, layout, wled = blocks
    (tmp_path / "layout.txt").write_text(layout)
    for config in strip + colours, wled:
        (tmp_path / "c.toml").write_text(config.replace('"craps"', '"layout.txt"'))
        listed = cli("lamps", "--config", tmp_path / "c.toml").stdout
        assert "LEDs 15 to 17           field" in listed


def test_the_flashing_commands_copy_all_that_the_firmware_imports():
    copied = re.search(r"firmware_bridge/\{(.*?)\}", PAGES["dice.md"])[1].split(",")
    assert {*copied, "main", "host"} == {file.stem for file in ROOT.glob("firmware_bridge/*.py")}


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in *ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"):
        for link in re.findall(r"\]\(([^)]+)", page.read_text("utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / (file or page.name)
            assert target.exists(), (page.name, link)
            assert not anchor or anchor in anchors_in(target), (page.name, link)


def test_the_tour_names_real_files_and_functions():
    steps = re.findall(r"^\| \d+ \| `(\S+)` `(?:\w+\.)?(\w+)` \|", PAGES["architecture.md"], re.M)
    assert len(steps) >= 10
    for file, function in steps:
        assert f"def {function}(" in (ROOT / "tablectl" / file).read_text(), (file, function)


def test_the_worked_bets_load_and_have_the_edges_that_are_given_for_them():
    page = PAGES["house-bets.md"]
    house = read_house("\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)))
    edges = [show_rate(house_edge(house, bets_of(house)[bet.name])) for bet in house.definitions]
    assert edges == re.findall(r"([\d.]+%)\.", page)
    assert len(edges) == 3
