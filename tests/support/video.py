from itertools import chain

import cv2

from tablectl.sim.stage import FPS


def record(path, *acts):
    writer, kind = None, cv2.VideoWriter.fourcc(*"MJPG")
    for frame in chain(*acts):
        writer = writer or cv2.VideoWriter(str(path), kind, FPS, frame.shape[1::-1])
        writer.write(frame)
    writer.release()
