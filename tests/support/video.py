from itertools import chain

import cv2

from tablectl.sim.cloth import HEIGHT, WIDTH
from tablectl.sim.film import FPS


def record(path, *acts):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, (WIDTH, HEIGHT))
    for frame in chain(*acts):
        writer.write(frame)
    writer.release()
