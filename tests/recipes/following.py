"""Follows a recipe in the manual literally, on a copy of the package.

A recipe is a `##` section of a page. Some fenced blocks in it are steps. The first two kinds
act on the last `tablectl/...` file that the text above it names in backticks:

- A `python` or `json` block is the whole of a new file.
- A `diff` block changes a file. A line that starts with `@@` begins another hunk. A hunk's
  unchanged and removed lines must be found in the file exactly once.
- An `sh` block of `cp -r FROM TO` copies a folder of the project into the package.

Any other block, or a `python` block that has no file named above it, is an example. It changes
nothing, and the test can ask for it by its language.
"""

import ast
import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.DOTALL | re.MULTILINE)
FILE = re.compile(r"`(tablectl/[\w/.-]+\.\w+)`")


class Followed:
    """A copy of the package in `folder`, with the steps of one recipe applied to it."""

    def __init__(self, page, heading, folder):
        self.folder = folder
        self.examples = {}
        path = os.pathsep.join(map(str, [folder, ROOT, ROOT / "calibration"]))
        self.process_options = {"cwd": folder, "env": os.environ | {"PYTHONPATH": path}}
        # The compiled files come too, so that only what the recipe changes is compiled again.
        shutil.copytree(ROOT / "tablectl", folder / "tablectl")
        for file, language, code in blocks(section((ROOT / page).read_text("utf-8"), heading)):
            if language == "diff":
                assert file, f"no file is named above this diff:\n{code}"
                path = folder / file
                path.write_text(patched(path.read_text("utf-8"), code), "utf-8")
            elif language in ("python", "json") and file:
                path = folder / file
                assert not path.exists(), f"{file} is not a new file"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(code, "utf-8")
            elif language == "sh" and code.startswith("cp -r "):
                source, target = code.split()[2:]
                shutil.copytree(ROOT / source, folder / target)
            else:
                self.examples.setdefault(language, []).append(code)

    def python(self, *arguments, stdin=None):
        """Runs Python in the folder, where `tablectl` is the copy. It must succeed."""
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            **self.process_options,
            input=stdin,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def tablectl(self, *arguments, stdin=None):
        """Gives what the copy's command prints."""
        return self.python("-m", "tablectl", *arguments, stdin=stdin)

    def call(self, function, *arguments):
        """Calls a function of a test file in another process, on the copy.

        The arguments and the result are plain values, such as strings, lists and dicts.
        """
        script = (
            "import runpy\n"
            f"function = runpy.run_path({inspect.getfile(function)!r})[{function.__name__!r}]\n"
            f"print(repr(function(*{arguments!r})))"
        )
        return ast.literal_eval(self.python("-c", script).splitlines()[-1])


def section(page, heading):
    _, found, rest = page.partition(f"\n## {heading}\n")
    assert found, f"there is no recipe called {heading}"
    return rest.partition("\n## ")[0]


def blocks(recipe):
    """Gives each block's file, language and code."""
    end_of_last = 0
    for block in BLOCK.finditer(recipe):
        named = FILE.findall(recipe[end_of_last : block.start()])
        end_of_last = block.end()
        indent, language, code = block.groups()
        lines = (line.removeprefix(indent) for line in code.splitlines(keepends=True))
        yield named[-1] if named else None, language, "".join(lines)


def patched(text, diff):
    lines = text.splitlines()
    for hunk in filter(None, re.split(r"^@@.*\n", diff, flags=re.MULTILINE)):
        # An editor strips the space from an unchanged line that is empty.
        marked = [line or " " for line in hunk.splitlines()]
        assert all(line[0] in " +-" for line in marked), f"this is not a diff:\n{hunk}"
        old = [line[1:] for line in marked if line[0] != "+"]
        new = [line[1:] for line in marked if line[0] != "-"]
        places = [at for at in range(len(lines) + 1) if lines[at : at + len(old)] == old]
        assert len(places) == 1, f"this hunk fits in {len(places)} places:\n{hunk}"
        lines[places[0] : places[0] + len(old)] = new
    return "\n".join(lines) + "\n"
