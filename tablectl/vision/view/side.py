"""The sides of a camera's view."""

from enum import StrEnum


class Side(StrEnum):
    """The sides are named as the picture is seen on a screen."""

    LEFT = "left"
    RIGHT = "right"
    TOP = "top"
    BOTTOM = "bottom"

    def looks_along(self, size: tuple[int, int]) -> bool:
        """Whether what comes in from this side has the longer way across a view of this size."""
        width, height = size
        return (self in (Side.LEFT, Side.RIGHT)) == (width >= height)


ANYWHERE = "anywhere"
CHOICES = (*(side.value for side in Side), ANYWHERE)


def side_named(choice: str) -> Side | None:
    """Takes what a person may write for where throws come from. `anywhere` is no side."""
    return None if choice == ANYWHERE else Side(choice)
