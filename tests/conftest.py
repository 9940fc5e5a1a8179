import gc
import os
from collections import Counter
from contextlib import ExitStack

import pytest

from tests.support.programs import CHROMIUM_FLAGS, CHROMIUMS, Mosquitto, Programs, required

# These need root and a guest, and take far longer than the rest. `make test-vm` names them.
collect_ignore = ["vm"]


def pytest_addoption(parser):
    parser.addoption("--bench", metavar="FILE", help="Run tests/hil on this config's real devices.")
    parser.addoption(
        "--kills", type=int, default=5, help="How often test_crashes kills the service."
    )


def pytest_collection_finish():
    """Every module is now loaded, and the collector would search them all again and again."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI may skip nothing: {report.longrepr[-1]}"
    return report


def pytest_terminal_summary(terminalreporter):
    """A run that skips tests has not passed them, so it ends by saying what they need."""
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[-1].removeprefix("Skipped: ") for report in skipped)
    for reason, count in reasons.most_common():
        terminalreporter.write_line(f"NOT RUN: {count} tests; each {reason}", yellow=True)


@pytest.fixture(scope="session", autouse=True)
def stations_folder(tmp_path_factory):
    """A station would otherwise keep its sign-ins in the home of whoever runs the tests."""
    os.environ["STATE_DIRECTORY"] = str(tmp_path_factory.mktemp("stations"))


@pytest.fixture
def stack():
    with ExitStack() as entered:
        yield entered


@pytest.fixture
def programs(tmp_path, stack):
    return Programs(tmp_path, stack)


@pytest.fixture
def mosquitto(programs):
    return Mosquitto(programs).start()


@pytest.fixture(scope="session")
def browser():
    chromium = required(*CHROMIUMS, package="chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def new_page(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    pages, errors = [], []

    def opened():
        pages.append(browser.new_page(viewport={"width": 1280, "height": 800}))
        pages[-1].on("pageerror", lambda error: errors.append(error))
        return pages[-1]

    yield opened
    for page in pages:
        page.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
