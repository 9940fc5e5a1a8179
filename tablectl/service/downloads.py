"""Makes the reports, packets and backups that a station asks for, and hands them over in parts.

Each is made by the ordinary command in a process of its own, so the game never waits for one.
"""

import base64
import tempfile
import time
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

from tablectl.language.catalogue import ENGLISH
from tablectl.language.message import Message
from tablectl.mqtt.payloads import FilePart
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.service.own_command import CommandError, OwnCommand
from tablectl.table.commands import AskFile, RecordKind

PART_BYTES = 200_000
MOST_AT_ONCE = 4
# A page that has not asked for this long has gone.
ABANDONED_S = 30
SUFFIXES = {
    RecordKind.REPORT: "html",
    RecordKind.DISPUTE: "html",
    RecordKind.EXPORT: "csv",
    RecordKind.BACKUP: "sqlite",
}


class Downloads:
    """Use it from the loop's thread."""

    def __init__(self, data: Path, table: str) -> None:
        self._data = data
        self._table = table
        self._worker = ThreadPoolExecutor(1, "downloads")
        self._downloads: dict[tuple[str, RecordKind, int | None], _Download] = {}

    def part(self, question: AskFile) -> FilePart:
        self.forget_abandoned()
        asked_for = (question.key, question.record, question.roll)
        if asked_for not in self._downloads:
            self._downloads[asked_for] = self._begin(question)
        return self._downloads[asked_for].part(question.offset)

    def close(self) -> None:
        for download in self._downloads.values():
            download.discard()
        self._worker.shutdown()

    def forget_abandoned(self) -> None:
        """A backup may be hundreds of megabytes, so it must not wait for the next download."""
        now = time.monotonic()
        for asked_for, download in list(self._downloads.items()):
            if now - download.asked_at > ABANDONED_S:
                self._downloads.pop(asked_for).discard()

    def _begin(self, question: AskFile) -> "_Download":
        if question.offset:
            raise not_now(Message("downloads.gone"))
        if (question.record is RecordKind.DISPUTE) != (question.roll is not None):
            raise Refusal(Reason.INVALID, Message("downloads.roll_is_for_a_dispute"))
        under_way = [download for download in self._downloads.values() if not download.is_over]
        if len(under_way) >= MOST_AT_ONCE:
            raise Refusal(Reason.TOO_FAST, Message("downloads.too_many", most=MOST_AT_ONCE))
        what = f"roll-{question.roll}" if question.roll is not None else question.record
        name = f"{self._table}-{what}-{datetime.now():%Y%m%d-%H%M}.{SUFFIXES[question.record]}"
        return _Download(name, self._arguments(question), self._worker)

    def _arguments(self, question: AskFile) -> list[str]:
        """They lack only the file to write, which comes last."""
        data = f"--data={self._data}"
        table = f"--table={self._table}"
        match question.record:
            case RecordKind.REPORT:
                language = f"--language={question.language or ENGLISH}"
                return ["report", data, table, language, "--out"]
            case RecordKind.DISPUTE:
                return ["dispute", data, table, str(question.roll), "--out"]
            case RecordKind.EXPORT:
                return ["journal", "export", data, "--out"]
            case RecordKind.BACKUP:
                return ["journal", "backup", data]


class _Download:
    def __init__(self, name: str, arguments: list[str], worker: ThreadPoolExecutor) -> None:
        self.asked_at = time.monotonic()
        # It is kept for a while after its last part, whose reply may be lost.
        self.is_over = False
        self._name = name
        self._folder = tempfile.TemporaryDirectory(prefix="tablectl-download-")
        self._file = Path(self._folder.name) / "download"
        self._command = OwnCommand([*arguments, str(self._file)])
        self._trouble: Future[str | None] = worker.submit(self._make)

    def part(self, offset: int) -> FilePart:
        self.asked_at = time.monotonic()
        if not self._trouble.done():
            return FilePart(name=self._name, size=None, base64="")
        trouble = self._trouble.result()
        if trouble:
            self.is_over = True
            raise not_now(Message("downloads.failed", error=trouble))
        size = self._file.stat().st_size
        with self._file.open("rb") as file:
            file.seek(min(offset, size))
            data = file.read(PART_BYTES)
        self.is_over = offset + len(data) >= size
        return FilePart(name=self._name, size=size, base64=base64.b64encode(data).decode())

    def discard(self) -> None:
        self._command.cancel()
        self._trouble.add_done_callback(lambda _: self._folder.cleanup())

    def _make(self) -> str | None:
        """Gives what went wrong, if anything did."""
        try:
            self._command.run()
        except (CommandError, OSError) as error:
            return str(error)
        return None
