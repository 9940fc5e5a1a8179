"""Properties of the source that the next change should not wear away."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]
MISTAKES = """
from tablectl.table.events import DiceSentOut, NoRollCalled, Proposed, Rolled, ThrowEvent

def point(event: Rolled) -> int:
    return event.result.totl

def made() -> DiceSentOut:
    return DiceSentOut(staton="box")

def one_kind_forgotten(event: ThrowEvent) -> int:
    match event:
        case Proposed() | NoRollCalled() | DiceSentOut():
            return 1
"""


def test_a_misspelt_field_or_a_forgotten_event_fails_the_type_check(tmp_path):
    (tmp_path / "mistakes.py").write_text(MISTAKES)
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path, tmp_path / "mistakes.py"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    assert '"RollResult" has no attribute "totl"' in said
    assert 'Unexpected keyword argument "staton"' in said
    assert 'unhandled case for values of type "ReadingNoted"' in said


def test_a_table_is_not_sent_the_trainer_or_the_test_films():
    files = WheelBuilder(str(ROOT)).recurse_included_files()
    packages = {Path(file.distribution_path).parts[0] for file in files}
    assert packages == {"tablectl", "firmware_bridge"}


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for package in ("tablectl", "firmware_bridge", "calibration")
        for file in (ROOT / package).rglob("*.py")
        for node in ast.parse(file.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


def without_comments(file):
    return ast.unparse(ast.parse(file.read_text("utf-8")))


def test_shared_code_does_not_name_a_game():
    naming_barbudi = {
        str(file.relative_to(ROOT / "tablectl"))
        for file in (ROOT / "tablectl").rglob("*.py")
        if "barbudi" not in file.parts and "barbudi" in without_comments(file).lower()
    }
    assert naming_barbudi == {
        "rules/games.py",  # the list of games
        "rules/house.py",  # its house settings,
        "config/house/sections.py",  # and their section in a rules file
        "rules/layout.py",  # its cut, in the released `layout` payload
        "cli/rules.py",  # its figures,
        "cli/pay_table.py",  # and their words
        "cli/main.py",  # the program's one-line summary
        "sim/players.py",  # the demo's players
    }
