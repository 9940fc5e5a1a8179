"""What the source says of a class and its fields, in its docstring and its comments."""

import ast
import inspect
import textwrap
from functools import cache

# A comment that begins so is about the next fields too.
GROUPS = {"These two": 2, "These three": 3, "These four": 4}


def docstring(thing):
    """On one line. Python makes one up for a record that has none, and that is left out."""
    (node,) = ast.parse(textwrap.dedent(inspect.getsource(thing))).body
    return " ".join((ast.get_docstring(node) or "").split())


@cache
def comments(kind):
    """The comment above each field, by the field's name. A subclass's comes before its base's."""
    found = {}
    for owner in reversed(kind.__mro__):
        if owner.__module__.startswith("tablectl"):
            found |= _own_comments(owner)
    return found


def _own_comments(kind):
    source = inspect.getsource(kind)
    lines = source.splitlines()
    found = {}
    for node in ast.parse(source).body[0].body:
        if not isinstance(node, ast.AnnAssign | ast.Assign):
            continue
        top = node.lineno - 1
        while lines[top - 1].lstrip().startswith("#"):
            top -= 1
        above = [line.lstrip(" #") for line in lines[top : node.lineno - 1]]
        beside = lines[node.end_lineno - 1].partition("  # ")[2]
        target = node.target if isinstance(node, ast.AnnAssign) else node.targets[0]
        if above or beside:
            found[target.id] = " ".join(above) or beside
    return found


def grouped(rows):
    """Joins rows of (cells..., comment) where one comment is about several of them."""
    rows = list(rows)
    while rows:
        comment = rows[0][-1]
        count = next((count for words, count in GROUPS.items() if comment.startswith(words)), 1)
        group, rows = rows[:count], rows[count:]
        columns = zip(*(row[:-1] for row in group), strict=True)
        yield *("<br>".join(cells) for cells in columns), comment


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cells) + " |" for cells in lines)


def brief_table(headings, rows):
    """Fields that their names explain come first, together in one line."""
    rows = list(rows)
    plain = [row[0] for row in rows if not any(row[1:])]
    others = [row for row in rows if any(row[1:])]
    line = f"It has {', '.join(plain)}{', and these:' if others else '.'}" if plain else ""
    return "\n\n".join(filter(None, [line, others and table(headings, others)]))


def members(enum, heading):
    rows = ((f"`{member.value}`", comments(enum).get(member.name, "")) for member in enum)
    return table([heading, "Meaning"], grouped(rows))
