"""The check of the lamps, which needs someone at the table to look at each."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from tablectl.devices.lamps.panel import Lamps
from tablectl.doctor.finding import Finding, failed, passed, passed_if
from tablectl.language.catalogue import say
from tablectl.rules.showing import Signal

Ask = Callable[[str], bool]


def check_lamps(lamps: Lamps, ask: Ask | None) -> Iterator[Finding]:
    with closing(lamps):
        lamps.show({})
        health = lamps.health_once_started()
        yield passed_if(health.ok, "lamps", say(health.detail))
        if not (ask and health.ok):
            return
        wrong = []
        for number, lamp in enumerate(lamps.names, 1):
            with _lit(lamps, lamp):
                if not ask(f"  {number} of {len(lamps.names)}: is {lamp} lit, and nothing else?"):
                    wrong.append(lamp)
    if wrong:
        remedy = "check the supply and the common ground, and the wiring against tablectl lamps"
        yield failed("lamps", f"wrong: {', '.join(wrong)}", remedy)
    else:
        yield passed("lamps", "each one lights by its name")


@contextmanager
def _lit(lamps: Lamps, lamp: str) -> Iterator[None]:
    """Lamps go dark unless they are shown again, and the answer may take a long time."""
    answered = threading.Event()

    def keep_showing() -> None:
        while not answered.wait(1):
            lamps.show({lamp: Signal.POINT})

    lamps.show({lamp: Signal.POINT})
    thread = threading.Thread(target=keep_showing, name="lamp check", daemon=True)
    thread.start()
    try:
        yield
    finally:
        answered.set()
        thread.join()
