"""How a driver says what is wrong with its device."""

from tablectl.language.catalogue import say
from tablectl.language.message import Message, verbatim


class DeviceError(OSError):
    """A fault that we can explain. It becomes words only when a command prints it."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return say(self.message)


def message_of(error: Exception) -> Message:
    return error.message if isinstance(error, DeviceError) else verbatim(str(error))
