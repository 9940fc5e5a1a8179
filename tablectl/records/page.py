"""A document in one HTML file. It is built as a tree, so that people's text can only be text."""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

Child = Element | str | int | None | Iterable["Child"]
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def el(spec: str, *children: Child, **attributes: object) -> Element:
    """`spec` is a tag and its classes, as in `p.note`."""
    tag, *classes = spec.split(".")
    made = Element(tag, {key.replace("_", "-"): str(value) for key, value in attributes.items()})
    if classes:
        made.set("class", " ".join(classes))
    _append(made, children)
    return made


def _append(parent: Element, child: Child) -> None:
    if isinstance(child, Element):
        parent.append(child)
    elif isinstance(child, str | int):
        if len(parent):
            parent[-1].tail = f"{parent[-1].tail or ''}{child}"
        else:
            parent.text = f"{parent.text or ''}{child}"
    else:
        for each in child or ():
            _append(parent, each)


def grid(heads: Sequence[str], rows: Iterable[Sequence[Child]], numbers: int = 0) -> Element:
    """The last `numbers` columns are set to the right."""

    def row(tag: str, cells: Sequence[Child]) -> Element:
        return el(
            "tr",
            (el(tag + ".number" * (n >= len(cells) - numbers), c) for n, c in enumerate(cells)),
        )

    return el("table", row("th", heads), (row("td", cells) for cells in rows))


def facts(*pairs: tuple[str, Child]) -> Element:
    return el("dl", ((el("dt", name), el("dd", value)) for name, value in pairs if value))


def section(title: str, *body: Child) -> Element:
    return el("section", el("h2", title), body)


def document(title: str, *body: Child, script: str | None = None) -> bytes:
    """`script` names one of this package's files. The page's policy lets nothing else run."""
    policy, code = POLICY, None
    if script:
        code = (files(__package__) / script).read_text("utf-8")
        digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
        policy += f"; script-src 'sha256-{digest}'"
    head = el(
        "head",
        el("meta", charset="utf-8"),
        el("meta", http_equiv="Content-Security-Policy", content=policy),
        el("meta", name="viewport", content="width=device-width, initial-scale=1"),
        el("title", title),
        el("style", (files(__package__) / "page.css").read_text("utf-8")),
    )
    html = el(
        "html", head, el("body", el("h1", title), body, code and el("script", code)), lang="en"
    )
    return b"<!doctype html>\n" + tostring(html, "unicode", method="html").encode(errors="replace")
