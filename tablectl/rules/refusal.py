"""The answer to a command that cannot be carried out."""


class Refusal(Exception):  # noqa: N818 - the table's own word
    """`reason` is for programs. `message` tells the dealer what would be accepted."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message
