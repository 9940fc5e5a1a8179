"""An enrolled die that has no link, and is followed by its advertisements instead."""

from firmware_bridge.pixels import CROOKED, HANDLED, ON_FACE, ROLLED, ROLLING

# A whole throw could hide in a silence as long as the first. After the second, the die was asleep.
SHORTEST_THROW_MS = 1000
ASLEEP_MS = 60_000


class Spare:
    """It never reports a face. An advertisement can be missed, and a rest may be one in flight."""

    def __init__(self, pose: tuple[int, int], battery: int | None) -> None:
        self.battery = battery
        self.moved_at: int | None = None
        self._pose = pose
        self._moving = False
        self._has_tumbled = False
        self._heard_at: int | None = None

    def hear(self, now: int, pose: tuple[int, int]) -> list[str]:
        """Takes the die's state and face index, and returns the kinds of report that follow."""
        state = pose[0]
        moving = state in (HANDLED, ROLLING)
        # A die that has rolled calls itself resting a moment later, without having moved.
        has_settled = self._pose[0] == ROLLED and pose == (ON_FACE, self._pose[1])
        began = not self._moving and (moving or (pose != self._pose and not has_settled))
        silence = 0 if self._heard_at is None else now - self._heard_at
        was_unheard = SHORTEST_THROW_MS < silence < ASLEEP_MS
        self._heard_at = now
        kinds = ["moving"] if began else []
        if not moving and (began or self._moving):
            # A roll that ended with no link is put to the crew, as if the link had been lost.
            # "Rolled" may be over between two advertisements, so the tumbling counts as well.
            has_rolled = self._has_tumbled or state in (ROLLED, CROOKED) or was_unheard
            kinds.append("lost" if has_rolled else "placed")
        self._has_tumbled = moving and (self._has_tumbled or state == ROLLING)
        if moving or kinds:
            self.moved_at = now
        self._pose = pose
        self._moving = moving
        return kinds
