"""Follows one table: it asks for whatever the copy lacks, checks it, and keeps it.

It has no thread and no clock of its own, so a simulation can drive it.
"""

import logging
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from tablectl.archive.copy import Copy, raise_alarm
from tablectl.archive.forks import TableCopies
from tablectl.archive.lag import Lag
from tablectl.archive.protocol import LONGEST_ALARM, Ask, Offer, Wanted
from tablectl.journal.errors import JournalError
from tablectl.journal.evidence.retention import DiskWatch, KeepingTimes
from tablectl.journal.head_file import Head
from tablectl.journal.rows import LinesEnd, checked_rows, end_of_lines
from tablectl.language.catalogue import say
from tablectl.table.events import EvidenceKind

# A new head is acted on at once. These asks are for files, and tell the table that we are here.
POLL_S = 2
POLL_AFTER_NEWS_S = 0.2
# An ask that gets no answer is repeated, each time after twice as long.
FIRST_RETRY_S = 1
LONGEST_RETRY_S = 8
# No event, film or bundle of settings comes near this.
MOST_BYTES = 200 * 10**6

log = logging.getLogger(__name__)


class Follower:
    def __init__(
        self,
        table: str,
        root: Path,
        archive: str,
        send: Callable[[Ask], object],
        disk: DiskWatch,
        times: KeepingTimes,
    ) -> None:
        self.table = table
        self._copies = TableCopies(table, root, times)
        self.answered_at = -math.inf
        self._archive = archive
        self._send = send
        self._disk = disk
        self._lag = Lag()
        self._is_open = False
        self._trouble = ""
        self._damage = ""
        # A restore in the past of a journal that we have only just met is no news.
        self._is_first_fill = False
        # A head has been heard since the last ask.
        self._has_news = False
        self._asks = 0
        self._awaited: Ask | None = None
        self._asked_at = -math.inf
        self._retry_s: float = FIRST_RETRY_S
        self._poll_at = -math.inf
        # These are the first bytes of something that is too long for one answer, and its event.
        self._unfinished = b""
        self._unfinished_file = 0

    @property
    def copy(self) -> Copy | None:
        return self._copies.current

    @property
    def kept(self) -> int:
        return self.copy.kept if self.copy else 0

    @property
    def events_behind(self) -> int:
        return max(0, self._lag.newest - self.kept)

    def lag_s(self, now: float) -> float:
        return self._lag.seconds(self.kept, now)

    def alarms(self) -> list[str]:
        alarms = [text for text in (self._trouble, self._damage) if text]
        if not self._disk.health.ok:
            alarms.append(say(self._disk.health.detail))
        return [*alarms, *self._copies.alarms()]

    def hear_head(self, head: Head, now: float) -> None:
        self._lag.hear_of(head.seq, now)
        if self.copy:
            self.copy.note_head(head)
        if head.seq != self.kept and not self._trouble:
            self._has_news = True
            self._poll_at = now
            self._retry_s = FIRST_RETRY_S
            self.tick(now)

    def tick(self, now: float) -> None:
        if self._awaited is None and now >= self._poll_at:
            with self._surviving_faults(now):
                self._copies.check_still_there()
                if not self._is_open:
                    self._copies.open_first()
                    self._is_open = True
                self._ask(now)
        elif self._awaited and now - self._asked_at >= self._retry_s:
            # It keeps its number, so an answer that is only slow still counts.
            self._asked_at = now
            self._retry_s = min(2 * self._retry_s, LONGEST_RETRY_S)
            self._send(self._awaited)
            if self.copy:
                # The table may have died in the middle of a catching up.
                with self._surviving_faults(now):
                    self.copy.save()

    def take(self, offer: Offer, body: bytes, now: float) -> None:
        ask = self._awaited
        if ask is None or (offer.archive, offer.number) != (ask.archive, ask.number):
            return
        self._awaited = None
        self.answered_at = now
        if not self._has_news:
            self._lag.hear_of(offer.seq, now)
        if offer.damage and not self._damage:
            log.error("%s: %s", self.table, offer.damage)
        self._damage = offer.damage and f"On the table's own disk, {offer.damage}."
        with self._surviving_faults(now):
            if not offer.matches:
                self._unfinished = b""
                self._copies.does_not_match(offer)
                self._ask(now)
            elif ask.wanted == "events":
                self._take_events(offer, body, now)
            else:
                self._take_file(ask, offer, body, now)

    def close(self) -> None:
        self._copies.close()
        self._is_open = False
        self._unfinished = b""

    @contextmanager
    def _surviving_faults(self, now: float) -> Iterator[None]:
        """A stick may be pulled out and put back, so everything is opened afresh."""
        try:
            yield
        except (JournalError, OSError) as error:
            self._set_trouble(f"It cannot keep the copy: {error}.")
            self.close()
            self._awaited = None
            self._poll_at = now + POLL_S
            # Nothing follows this hash, so the ask only tells the table of the trouble.
            self._send(self._new_ask(after=0, chain_hash="none"))

    def _set_trouble(self, trouble: str) -> None:
        if trouble != self._trouble:
            log.log(
                logging.ERROR if trouble else logging.INFO,
                "%s: %s",
                self.table,
                trouble or "it works again",
            )
        self._trouble = trouble

    def _take_events(self, offer: Offer, body: bytes, now: float) -> None:
        if not (self.copy or body):
            self._poll_at = now + POLL_S
            return
        self._is_first_fill |= self.copy is None
        copy = self._copies.matches()
        journal = copy.journal
        lines = self._joined(body)
        end = end_of_lines(lines, journal.seq, journal.head)
        self._unfinished = end.rest
        if not offer.is_whole:
            # The table reads the next part while this one is being checked and written.
            self._ask(now, ahead=end)
        rows = checked_rows(lines, journal.seq, journal.head)
        is_catching_up = not (offer.is_whole or rows.is_broken)
        if rows.lost_in_restore and not self._is_first_fill:
            raise_alarm(copy.folder, "The table's journal was restored, and events were lost.")
        copy.add(rows, more_will_follow=is_catching_up)
        if rows.is_broken:
            self._unfinished = b""
            self._awaited = None
            self._set_trouble(f"The table's event {rows.seq + 1} fails the hash chain.")
            self._poll_at = now + POLL_S
            return
        if rows.events or offer.seq == journal.seq:
            self._set_trouble("")
        if not is_catching_up:
            self._is_first_fill = False
            self._go_on(offer, now, had_news=bool(rows.events))

    def _take_file(self, ask: Ask, offer: Offer, body: bytes, now: float) -> None:
        copy = self.copy
        assert copy
        if ask.offset and offer.file != self._unfinished_file:
            # The file that we had begun has been deleted meanwhile.
            self._unfinished = b""
        elif not offer.is_whole:
            self._unfinished = self._joined(body)
            self._unfinished_file = offer.file
            self._ask(now, ask.wanted)
            return
        elif isinstance(ask.wanted, EvidenceKind):
            data = self._joined(body)
            if offer.file:
                copy.shelves[ask.wanted].write(offer.file, data, synced=True)
            copy.files_until[ask.wanted] = offer.file or offer.newest[ask.wanted]
        elif sha256(data := self._joined(body)).hexdigest() == offer.settings:
            copy.add_settings(data)
        self._unfinished = b""
        self._go_on(offer, now, had_news=False)

    def _joined(self, body: bytes) -> bytes:
        if len(self._unfinished) > MOST_BYTES:
            raise JournalError(f"the table is sending a thing of over {MOST_BYTES // 10**6} MB")
        return self._unfinished + body

    def _go_on(self, offer: Offer, now: float, *, had_news: bool) -> None:
        """Events come before anything else."""
        copy = self.copy
        assert copy
        lacking = [kind for kind, seq in offer.newest.items() if seq > copy.files_until[kind]]
        if offer.seq > copy.journal.seq or self._has_news:
            self._ask(now)
        elif offer.settings != copy.settings_digest:
            self._ask(now, "settings")
        elif lacking and self._disk.measure() and self._disk.has_room:
            self._ask(now, lacking[0])
        else:
            self._poll_at = now + (POLL_AFTER_NEWS_S if had_news else POLL_S)

    def _ask(self, now: float, wanted: Wanted = "events", ahead: LinesEnd | None = None) -> None:
        """`ahead` is where the copy will end, once the lines in hand have been written."""
        head = self.copy.journal.current_head() if self.copy else Head(0, "")
        end = ahead or head
        ask = self._new_ask(end.seq, end.hash)
        file_after = (
            self.copy.files_until[wanted] if self.copy and isinstance(wanted, EvidenceKind) else 0
        )
        details = {"wanted": wanted, "file_after": file_after, "offset": len(self._unfinished)}
        self._awaited = ask.model_copy(update=details)
        self._asked_at = now
        self._has_news = False
        self._retry_s = FIRST_RETRY_S
        self._send(self._awaited)

    def _new_ask(self, after: int, chain_hash: str) -> Ask:
        self._asks += 1
        alarm = " ".join(self.alarms()).encode(errors="replace").decode()[:LONGEST_ALARM]
        return Ask(
            archive=self._archive,
            number=self._asks,
            after=after,
            hash=chain_hash,
            kept=self.kept,
            alarm=alarm,
        )
