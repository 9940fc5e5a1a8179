"""The limit on how fast each station may send."""

BURST_S = 2.0
MOST_STATIONS = 1000


class RateLimit:
    def __init__(self, per_second: int) -> None:
        self.per_second = per_second
        self._paid_until: dict[str, float] = {}

    def allows(self, station: str, now: float) -> bool:
        until = max(now, self._paid_until.get(station, now)) + 1 / self.per_second
        if until > now + BURST_S:
            return False
        if len(self._paid_until) >= MOST_STATIONS:
            self._paid_until = {name: t for name, t in self._paid_until.items() if t > now}
        self._paid_until[station] = until
        return True
