"""The limit on how fast each station may send."""

BURST_S = 2.0
MOST_STATIONS = 1000


class RateLimit:
    """Each command books a slot of time, and a station may book up to `BURST_S` ahead."""

    def __init__(self, per_second: int) -> None:
        self.per_second = per_second
        self._booked_until: dict[str, float] = {}

    def allows(self, station: str, now: float) -> bool:
        slot_starts = max(now, self._booked_until.get(station, now))
        slot_ends = slot_starts + 1 / self.per_second
        if slot_ends > now + BURST_S:
            return False
        if len(self._booked_until) >= MOST_STATIONS:
            self._forget_idle_stations(now)
        self._booked_until[station] = slot_ends
        return True

    def _forget_idle_stations(self, now: float) -> None:
        self._booked_until = {
            station: until for station, until in self._booked_until.items() if until > now
        }
