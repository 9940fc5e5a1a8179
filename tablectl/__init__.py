"""A controller for a real dice table. Its public interface is the command line and MQTT."""

import os

MOST_PIXELS = 120_000_000

# OpenCV checks each picture's header against this before it decodes anything. It reads the setting
# only once, as it is imported, so this must come before any of our modules.
os.environ["OPENCV_IO_MAX_IMAGE_PIXELS"] = str(MOST_PIXELS)
# Its warnings only repeat ours, and would do so every second while a camera is away.
os.environ.setdefault("OPENCV_LOG_LEVEL", "ERROR")
