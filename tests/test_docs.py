"""The manual's examples are real."""

import re
from pathlib import Path

from firmware_bridge.framing import Decoder
from tablectl.rules.craps.edge import edgeless
from tablectl.rules.house_file import read_house
from tablectl.table.commands import COMMANDS, parse, read_message

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: page.read_text() for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
}


def test_the_house_rules_example_loads():
    house = read_house(re.search(r"```toml\n(.*?)```", PAGES["house-rules.md"], re.DOTALL)[1])
    assert (house.craps.minimum, house.offers("buy_4"), edgeless(house)) == (2500, True, {})


def test_the_protocols_example_lines_are_sound():
    lines = Decoder().feed(PAGES["serial-protocol.md"].encode())
    assert [words[:2] for words in lines] == [["TD1", "5e1f00c2"], ["TD1", "ack"]]


def test_every_command_is_documented_and_every_example_parses():
    assert all(f"\n| `{name}` |" in PAGES["commands.md"] for name in COMMANDS)
    examples = re.findall(r"""'(\{"cmd".*?\})'""", "".join(PAGES.values()))
    assert len([parse(read_message(example.encode())) for example in examples]) >= 5


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        for link in re.findall(r"\]\(([^)#]+)", text):
            assert (ROOT / ("" if name == "README.md" else "docs") / link).exists(), (name, link)
