"""The dice watch, looked at after every roll: python -m tests.benchmarks.dice_watch."""

import numpy as np

from tablectl.table.showing.dice_watch import ALARM_AT, BIASES

WEIGHTS = np.array([[b.hit if face in b.faces else b.miss for b in BIASES] for face in range(1, 7)])
CHI_SQUARE_AT_1_PERCENT = 15.086


def evidence(counts):
    return np.exp(np.minimum(counts @ WEIGHTS, 25)).mean(-1)


def chi_square_alarms(counts):
    expected = counts.sum(-1, keepdims=True) / 6
    return (expected[:, 0] >= 5) & (
        ((counts - expected) ** 2 / expected).sum(-1) > CHI_SQUARE_AT_1_PERCENT
    )


def first_alarms(rng, share, sets, rolls, alarms=lambda counts: evidence(counts) >= ALARM_AT):
    """For each set whose sixes have this share, the roll at which it first alarms, or infinity."""
    firsts = []
    for _ in range(sets):
        rung = alarms(rng.multinomial(2, [(1 - share) / 5] * 5 + [share], rolls).cumsum(0))
        firsts.append(rung.argmax() + 1 if rung.any() else np.inf)
    return np.array(firsts)


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    ours = np.isfinite(first_alarms(rng, 1 / 6, 10_000, 10_000)).mean()
    naive = np.isfinite(first_alarms(rng, 1 / 6, 10_000, 10_000, chi_square_alarms)).mean()
    print(
        f"Of 10,000 fair sets in 10,000 rolls, {ours:.2%} alarmed; by a repeated chi-square, "
        f"{naive:.1%}"
    )
    for share in 0.2, 0.25:
        half, most = np.percentile(first_alarms(rng, share, 2000, 10_000), (50, 90))
        print(
            f"A face at {share:.0%}: half of 2,000 sets alarmed by roll {half:.0f}, and 90% by "
            f"{most:.0f}"
        )
