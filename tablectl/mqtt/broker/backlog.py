"""The messages that the embedded broker holds for one subscriber."""

import asyncio
from collections.abc import Coroutine

MOST_MESSAGES = 5_000
MOST_BYTES = 16_000_000


class Backlog:
    """A message counts until it is written or, above QoS 0, until it is acknowledged."""

    def __init__(self) -> None:
        self._sizes: dict[asyncio.Task[object], int] = {}
        self._bytes = 0

    @property
    def is_full(self) -> bool:
        return len(self._sizes) >= MOST_MESSAGES or self._bytes >= MOST_BYTES

    def add(self, sending: Coroutine[object, object, object], size: int) -> None:
        task = asyncio.create_task(sending)
        self._sizes[task] = size
        self._bytes += size
        task.add_done_callback(self._forget)

    def discard(self) -> None:
        for task in self._sizes:
            task.cancel()

    def _forget(self, task: asyncio.Task[object]) -> None:
        self._bytes -= self._sizes.pop(task)
        if not task.cancelled():
            # A subscriber that leaves fails its sends. Unless asked, asyncio would log each one.
            task.exception()
