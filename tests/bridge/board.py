"""Runs the firmware's own main loop on MicroPython, with two dice that are thrown once linked."""

import sys

from tests.bridge.air import Air, Die

dice = Die(0xA1), Die(0xB2, later=False)
air, linked_for = Air(*dice), [0]


class Machine:
    class WDT:
        def __init__(self, timeout):
            assert timeout

        def feed(self):
            air.tick()
            linked_for[0] += all(die.subscribed for die in dice)
            for die, face in zip(dice, (2, 5)):  # noqa: B905
                if linked_for[0] in (40, 70):
                    die.does(3 if linked_for[0] == 40 else 1, face - 1)

    @staticmethod
    def reset():
        sys.exit(1)


sys.modules["bluetooth"], sys.modules["machine"] = air, Machine
__import__("firmware_bridge.main").main.serve()
