"""Learns a view alone: where its camera is, and how large its dice are."""

from statistics import median

from tablectl.vision.reading.dice import Die
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.teaching.examples import DecodedThrows
from tablectl.vision.teaching.lesson import Lesson
from tablectl.vision.view.geometry import plane_through

LEAST_DICE = 16


def learn_view(studies: DecodedThrows, recogniser: Recogniser) -> Lesson | None:
    """It learns from the throws in which the networks and the crew agree on every face."""
    dice: list[Die] = []
    for study in studies:
        sighting = study.sighting(recogniser, len(study.example.faces))
        if sighting.faces == study.example.faces:
            dice += sighting.dice
    if len(dice) < LEAST_DICE:
        return None
    edge = median(die.spot.edge for die in dice)
    plane = plane_through(dice, studies.size)
    return Lesson((), studies.size, edge, plane, throws=len(studies.examples))
