"""Evidence that a set of dice is biased, by a test that may be looked at after every roll.

It is the mean likelihood ratio of a fixed list of biases against fair dice. For fair dice that is
a martingale that starts at 1, so by Ville's inequality it ever reaches 100 for at most 1% of sets.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from tablectl.language.message import Message
from tablectl.language.wording import Wording, wording_of
from tablectl.rules.wire_hints import Omissible

ALARM_AT = 100
# This is far above the alarm, and keeps the exponential from overflowing.
MOST_LOG_RATIO = 25


class Bias(NamedTuple):
    faces: tuple[int, ...]
    # These are the log likelihood ratios of a die that shows one of those faces, and of any other.
    hit: float
    miss: float


@dataclass(frozen=True)
class DiceWatch:
    faces: tuple[int, ...]
    evidence: float
    alarm: Message | None
    wording: Omissible[Wording | None] = None


def _bias(faces: tuple[int, ...], share: float) -> Bias:
    fair = len(faces) / 6
    return Bias(faces, math.log(share / fair), math.log((1 - share) / (1 - fair)))


# A loaded die favours or avoids one face. A shaved die does so with two that are opposite.
LOADED_SHARES = (0.1, 0.14, 0.185, 0.21, 0.26, 0.36)
SHAVED_SHARES = (0.28, 0.37, 0.43)
BIASES = [
    *(_bias((face,), share) for face in range(1, 7) for share in LOADED_SHARES),
    *(_bias((face, 7 - face), share) for face in range(1, 4) for share in SHAVED_SHARES),
]


def dice_watch(counts: tuple[int, ...]) -> DiceWatch:
    """`counts` is how often each face has shown."""
    seen = sum(counts)
    log_ratios = {}
    for bias in BIASES:
        hits = _hits(bias, counts)
        log_ratios[bias] = hits * bias.hit + (seen - hits) * bias.miss
    ratios = [math.exp(min(log_ratio, MOST_LOG_RATIO)) for log_ratio in log_ratios.values()]
    evidence = sum(ratios) / len(ratios)
    alarm = None
    if evidence >= ALARM_AT:
        likeliest = max(BIASES, key=log_ratios.__getitem__)
        alarm = Message(
            "throws.dice_look_biased",
            faces=likeliest.faces,
            share=_hits(likeliest, counts) / seen,
            seen=seen,
            fair=len(likeliest.faces) / 6,
        )
    return DiceWatch(counts, round(evidence, 2), alarm, wording_of(alarm) if alarm else None)


def _hits(bias: Bias, counts: tuple[int, ...]) -> int:
    return sum(counts[face - 1] for face in bias.faces)
