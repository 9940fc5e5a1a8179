from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from tablectl.journal.data_folder import open_journal
from tests.support.tables import Desk


@pytest.fixture
def desk_for(tmp_path, stack):
    """A desk on a journal in the test's folder, with an event every 30 seconds from 20:00."""

    def made(*arguments, **options):
        start, ticks = datetime(2026, 12, 24, 20).astimezone(UTC), count()
        journal = stack.enter_context(open_journal(tmp_path))
        return Desk(
            *arguments,
            **options,
            journal=journal,
            clock=lambda: (start + timedelta(seconds=30 * next(ticks))).isoformat(),
        )

    return made
