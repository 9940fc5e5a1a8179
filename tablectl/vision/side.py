"""The sides of a camera's view."""

from enum import StrEnum


class Side(StrEnum):
    """As the picture is seen on a screen."""

    LEFT = "left"
    RIGHT = "right"
    TOP = "top"
    BOTTOM = "bottom"
