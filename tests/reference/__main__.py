from pathlib import Path

from tests.reference.payloads import commands_page, payloads_page
from tests.reference.settings import config_page, house_rules_page
from tests.reference.tools import tools_page

FOLDER = Path(__file__).parents[2] / "docs/reference"
NOTICE = "<!-- `make reference` writes this page from the types' docstrings and comments. -->"
PAGES = {
    "commands.md": commands_page,
    "payloads.md": payloads_page,
    "config.md": config_page,
    "house-rules.md": house_rules_page,
    "tools.md": tools_page,
}


def text_of(name):
    return "\n\n".join([NOTICE, *filter(None, PAGES[name]())]) + "\n"


if __name__ == "__main__":
    for name in PAGES:
        (FOLDER / name).write_text(text_of(name), "utf-8")
