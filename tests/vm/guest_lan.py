"""Runs inside the guest, as a WLED and a network camera on its network's address.

The test puts the two mocks beside it. It prints the config's sections for them.
"""

import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from streams import MjpegCamera
from wled import Wled

ADDRESS = "10.0.2.15"

with ExitStack() as stack:
    wled = Wled(stack, leds=1000)
    wled.most_ma = 0  # So many LEDs would be dimmed under its usual limit, which is a fault.
    squares = np.kron(np.random.default_rng(1).integers(60, 200, (9, 16, 3)), np.ones((20, 20, 1)))
    camera = stack.enter_context(MjpegCamera([squares.astype(np.uint8)]))
    print(f'{wled.config(host=ADDRESS)}[camera]\ndevice = "http://{camera.host}/"', flush=True)
    while True:
        Path("lit").write_text(str(len(wled.lit())))
        time.sleep(1)
