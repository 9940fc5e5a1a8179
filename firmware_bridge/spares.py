"""An enrolled die that has no link, and is followed by its advertisements instead."""

from firmware_bridge.pixels import CROOKED, HANDLED, ROLLED, ROLLING


class Spare:
    """It never reports a face. An advertisement can be missed, and a rest may be one in flight."""

    def __init__(self, pose: tuple[int, int], battery: int | None) -> None:
        self.battery = battery
        self.moved_at: int | None = None
        self._pose = pose
        self._moving = False

    def hear(self, now: int, pose: tuple[int, int]) -> list[str]:
        """Takes the die's state and face index, and returns the kinds of report that follow."""
        state = pose[0]
        moving = state in (HANDLED, ROLLING)
        began = not self._moving and (moving or pose != self._pose)
        kinds = ["moving"] if began else []
        if not moving and (began or self._moving):
            # A roll that ended with no link is put to the crew, as if the link had been lost.
            kinds.append("lost" if state in (ROLLED, CROOKED) else "placed")
        if moving or kinds:
            self.moved_at = now
        self._pose = pose
        self._moving = moving
        return kinds
