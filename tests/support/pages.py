"""Working a station's page.

Every helper here waits for the page. A test must never read a page with a call that does not wait,
such as `count()`, unless it has first waited for the very state that it reads.
"""

from playwright.sync_api import expect

AN_HOUR_MS = 3_600_000
LENGTHEN_DEADLINES = """async (milliseconds) => {
    const { DEADLINES, REFLEXES } = await import("/logic/deadlines.js");
    window.realDeadlines ??= { ...DEADLINES };
    window.realReflexes ??= { ...REFLEXES };
    for (const name in REFLEXES) REFLEXES[name] = 0;
    for (const name in DEADLINES) DEADLINES[name] = milliseconds;
}"""
RESTORE_DEADLINES = """async () => {
    const { DEADLINES } = await import("/logic/deadlines.js");
    Object.assign(DEADLINES, window.realDeadlines);
}"""
SET_REFLEXES = """async (milliseconds) => {
    const { REFLEXES } = await import("/logic/deadlines.js");
    Object.assign(REFLEXES, milliseconds ?? window.realReflexes);
}"""
TAP_IF_READY = """([id, times]) => {
    const button = document.getElementById(id);
    if (!button || button.matches(":disabled, [aria-disabled=true]")) return false;
    for (let tap = 0; tap < times; tap += 1) button.click();
    return true;
}"""


def open_patiently(page, address):
    page.goto(address)
    make_patient(page)
    return page


def make_patient(page):
    """Waits for the page to be live, and stops it taking a slow machine for an outage.

    It also lets a test press faster than anyone can see.
    """
    page.evaluate(LENGTHEN_DEADLINES, AN_HOUR_MS)
    expect(page.locator("#stale")).to_be_hidden()


def restore_deadlines(page):
    page.evaluate(RESTORE_DEADLINES)


def set_reflexes(page, **milliseconds):
    """With none given, they are the page's own again."""
    page.evaluate(SET_REFLEXES, milliseconds or None)


def catch_up(page, reply):
    """Waits until the page shows the table as it stood at a reply."""
    expect(page.locator("#view")).to_have_attribute("data-seq", str(reply["state"]["seq"]))


def tap(page, button_id, times=1):
    """Unlike `click`, it leaves the page no moment to change after the check, or between taps."""
    page.wait_for_function(TAP_IF_READY, arg=[button_id, times])


def key_roll(page, dice):
    page.click(f"#first-{dice // 10}")
    page.click(f"#second-{dice % 10}")


def type_on_pad(page, digits):
    for digit in str(digits):
        page.click(f"#pad-{'point' if digit == '.' else digit}")


def shows(page, **texts):
    """Each keyword is an element's id."""
    for name, text in texts.items():
        expect(page.locator(f"#{name.replace('_', '-')}")).to_contain_text(text)
