"""Evidence that a set of dice is biased, by a test that may be looked at after every roll.

It is the mean likelihood ratio of a fixed list of biases against fair dice. For fair dice that is
a martingale that starts at 1, so by Ville's inequality it ever reaches 100 for at most 1% of sets.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tablectl.rules.codec import Json

ALARM_AT = 100


class Bias(NamedTuple):
    faces: tuple[int, ...]
    hit: float  # the log likelihood ratio of a die that shows one of them
    miss: float


def _bias(faces: tuple[int, ...], share: float) -> Bias:
    fair = len(faces) / 6
    return Bias(faces, math.log(share / fair), math.log((1 - share) / (1 - fair)))


BIASES = [  # a loaded die favours one face, and a shaved one two that are opposite
    *(_bias((n,), share) for n in range(1, 7) for share in (0.1, 0.14, 0.185, 0.21, 0.26, 0.36)),
    *(_bias((n, 7 - n), share) for n in range(1, 4) for share in (0.28, 0.37, 0.43)),
]


def verdict(counts: Sequence[int]) -> Json:
    """`counts` is how often each face has shown."""
    seen = sum(counts)
    hits = [sum(counts[face - 1] for face in bias.faces) for bias in BIASES]
    logs = [n * bias.hit + (seen - n) * bias.miss for n, bias in zip(hits, BIASES, strict=True)]
    best = logs.index(max(logs))
    evidence = sum(math.exp(min(log, 25)) for log in logs) / len(logs)
    alarm = None
    if evidence >= ALARM_AT:
        faces = list(BIASES[best].faces)
        alarm = (
            f"{' and '.join(map(str, faces))} showed on {hits[best] / seen:.0%} of {seen} dice, "
            f"not {len(faces) / 6:.0%}"
        )
    return {"faces": list(counts), "evidence": round(evidence, 2), "alarm": alarm}
