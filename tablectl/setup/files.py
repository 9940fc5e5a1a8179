"""Where a table's config lies, and what the command line has put over it."""

from collections.abc import Callable
from pathlib import Path

from tablectl.config.editing import Edits, edited
from tablectl.config.files import naming, read_toml, text_of
from tablectl.config.table.file import Config, checked_config


class TableFiles:
    def __init__(
        self,
        path: Path,
        with_flags: Callable[[Config], Config],
        *,
        new_text: str | None = None,
        camera_edits: Edits | None = None,
    ) -> None:
        """With `new_text`, the file need not exist yet.

        `camera_edits` stand until the set-up page saves something about the camera, and are then
        written too, since zones mean nothing without the camera that they were drawn for.
        """
        self.path = path.absolute()
        self.camera_edits = camera_edits or {}
        self._with_flags = with_flags
        self._new_text = new_text

    def text(self) -> str:
        if self._new_text is not None and not self.path.exists():
            return self._new_text
        with naming(self.path):
            return text_of(self.path)

    def load(self) -> Config:
        return self.config_from(self.text(), self.camera_edits)

    def config_from(self, text: str, edits: Edits) -> Config:
        with naming(self.path):
            # The text is read first, so that a fault in it gets the usual words.
            document = read_toml(text)
            if edits:
                document = read_toml(edited(text, edits))
            config = checked_config(document, folder=self.path.parent)
        return self._with_flags(config)
