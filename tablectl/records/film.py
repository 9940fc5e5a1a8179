"""A throw's unmarked frame and its film, as part of a page."""

import base64
from collections.abc import Iterator

from tablectl.journal.films import Films, Footage, UnreadableFilmError
from tablectl.records.page import Child, el


def filmed(films: Films, seq: int) -> Iterator[Child]:
    try:
        cameras = films.footage(seq)
    except UnreadableFilmError as error:
        yield el("p.note", f"Its film cannot be shown: {error}.")
        return
    if not cameras:
        yield el("p.note", "No film of it is kept.")
    named = any(footage.camera != 1 for footage in cameras)
    for footage in cameras:
        whose = f"Camera {footage.camera}'s" if named else "The"
        if footage.film:
            yield el("h3", f"{whose} film")
            yield _player(footage)
        yield el("h3", f"{whose} frame that was read, unmarked")
        yield _frame(footage, f"event-{seq}-camera-{footage.camera}.jpg")


def _source(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def _player(footage: Footage) -> Child:
    """`film.js` shows one frame at a time. Where scripts do not run, they all show in a grid."""
    frames = [
        el(
            "figure",
            el("img", src=_source(jpeg), alt="A frame of the film"),
            el("figcaption", f"{seconds:.2f} s before the decision"),
            data_before=seconds,
        )
        for seconds, jpeg in footage.film
    ]
    controls = el(
        "p.controls",
        el("button", "Play", data_speed=1),
        el("button", "Play slowly", data_speed=0.25),
        el("input", type="range", max=len(frames) - 1, value=0, aria_label="Frame"),
    )
    return el("div.film", el("div.frames", frames), controls)


def _frame(footage: Footage, file_name: str) -> Child:
    image = el("img", src=_source(footage.frame), alt="The whole frame")
    controls = el(
        "p.controls",
        el("label", el("input", type="checkbox"), " Full size"),
        el("a", "Save this frame", download=file_name),
    )
    return el("div.whole-frame", el("div.window", image), controls)
