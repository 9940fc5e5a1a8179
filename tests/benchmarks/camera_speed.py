"""The camera's cost beside its baselines: python -m tests.benchmarks.camera_speed.

It plays a busy craps end at 30 frames a second, on one thread, and takes processor time.
Each frame is timed with its baseline, turn about.
"""

import time
from collections import defaultdict
from unittest.mock import patch

import cv2
import numpy as np

from tablectl.vision.detector import ThrowDetector
from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.frames import JpegFrame, size_of
from tablectl.vision.reading import nets
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.view.side import Side
from tablectl_calibration.films.film import Film
from tablectl_calibration.films.labels import Case

SEED = 9001
ACTS = ["plain", "paid", "late-bet", "tossed-chips", "hard", "puck", "tossed-bet", "offered"]
SIZES = (1920, 1080), (2560, 1440)
# Each is the sum, over the network's layers, of a kernel's weights times its outputs to a pixel.
MULTIPLY_ADDS_A_PIXEL = {"finder": 2_992, "reader": 14_857}
QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 85]


def timed(work, *arguments):
    began = time.process_time()
    result = work(*arguments)
    return result, time.process_time() - began


def decode(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def read_settled_dice(recogniser, picture, throw):
    """As in play: find and read dice of unknown size in the places where things came to rest."""
    boxes = []
    for die in throw.sighting.dice:
        x, y = round(die.spot.x), round(die.spot.y)
        boxes.append(Box(x, y, x, y).grown(round(die.spot.edge), picture))
    geometry = recogniser.geometry(size_of(picture))
    return recogniser.judge(recogniser.dice_in(picture, boxes, geometry), geometry)


class Counted(nets.Net):
    """A network that counts its multiply-adds."""

    total = 0

    def __init__(self, path):
        super().__init__(path)
        self._each_pixel = MULTIPLY_ADDS_A_PIXEL[path.stem]

    def __call__(self, batch):
        Counted.total += self._each_pixel * batch[:, 0].size
        return super().__call__(batch)


def measure(size):
    print(f"At {size[0]}×{size[1]}:")
    film = Film(SEED, ACTS, size=size, side=Side.RIGHT)
    with patch.object(nets, "Net", Counted):
        recogniser = Recogniser()
    multiply_adds = 0
    detector = ThrowDetector(recogniser)
    blobs = cv2.SimpleBlobDetector_create()
    path_costs = defaultdict(list)
    reading_costs = []
    read = []

    def watch(at, jpeg):
        return detector.watch(at, JpegFrame(jpeg), 2, Side.RIGHT)

    for at, drawn in film.frames():
        jpeg = cv2.imencode(".jpg", drawn, QUALITY)[1].tobytes()
        picture, decoding = timed(decode, jpeg)
        Counted.total = 0
        throw, ours = timed(watch, at, jpeg)
        multiply_adds += Counted.total
        label = next((one for one in reversed(film.labels) if one.from_s <= at), film.labels[0])
        path_costs["handling" if label.case is Case.HANDLING else "throws"].append((ours, decoding))
        path_costs["all play"].append((ours, decoding))
        if throw:
            read.append(throw.sighting.faces)
            for _ in range(5):
                _, ours = timed(read_settled_dice, recogniser, picture, throw)
                reading_costs.append((ours, timed(blobs.detect, picture)[1]))

    # Speed is worth nothing if it comes of not looking.
    thrown = [label.faces for label in film.labels if label.case is not Case.HANDLING]
    assert read == thrown, f"{read} were read, but {thrown} were thrown"
    for name in "throws", "handling", "all play":
        ours, decoding = np.mean(path_costs[name], 0) * 1000
        share = f"{ours / decoding:.2f} of decoding it in full ({decoding:.1f} ms)"
        print(f"From JPEG to proposal, in {name}: {ours:.1f} ms a frame, {share}")
    ours, theirs = np.median(reading_costs, 0) * 1000
    times = f"{theirs / ours:.1f} times as fast as SimpleBlobDetector ({theirs:.1f} ms)"
    print(f"Reading settled dice: {ours:.1f} ms, {times}")
    each = multiply_adds / len(read) / 1e6
    print(f"The networks make {each:.0f} million multiply-adds a throw, with the handling between")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for size in SIZES:
        measure(size)
