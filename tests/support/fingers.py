"""Real taps, stamped with their own times, so that a slow machine cannot part a double tap."""

import time

from tests.support.pages import set_reflexes

DOUBLE_TAP_S = 0.25
PAUSE_S = 2
# A click reaches this listener only if the page has let it reach its key.
COUNT_PRESSES = """() => {
    window.presses = [];
    addEventListener("click", ({ target, detail }) => {
        const key = target.closest("button");
        if (key && detail) presses.push(key);
    });
}"""
PLACE = """([selector, across]) => {
    const key = document.querySelector(selector);
    key.scrollIntoView({ block: "nearest" });
    const { left, top, width, height } = key.getBoundingClientRect();
    presses.length = 0;
    return { x: left + width * across, y: top + height / 2 };
}"""
IS_IDLE = "() => !document.body.classList.contains('busy')"
# A key that closes what it is in comes after the others.
NEXT_KEY = """(done) => {
    const layers = [".letter-keys", ".dialog", "main"];
    const top = layers.map((one) => document.querySelector(one)).find(Boolean);
    const where = top.getAttribute("aria-label") ?? "";
    // One letter stands for all the on-screen letters, which are a hundred keys of one kind.
    const isAnotherLetter = (key) =>
        key.matches("[data-repeats]:not([id])") && key.innerText !== "a";
    const keys = [...top.querySelectorAll("button:enabled")]
        .filter((key) => key.checkVisibility() && !isAnotherLetter(key));
    const isClosing = (key) => key.matches("#close, #key-done");
    const nameOf = (key) =>
        (key.id || key.textContent).replace(/^(amend|about|read|slip)-\\d+/, "$1");
    const isAction = (key) => key.parentElement.matches(".actions");
    const fullName = (key) => (isAction(key) ? `${where.replace(/\\d/g, "")}/` : "") + nameOf(key);
    const fresh = keys.filter((key) => !isClosing(key) && !done.includes(fullName(key)));
    const key = fresh.find((one) => !one.matches("#setup, [id^=fetch-]")) ?? keys.find(isClosing);
    if (!key) return null;
    document.querySelector("[data-next]")?.removeAttribute("data-next");
    key.toggleAttribute("data-next", true);
    return [fullName(key), nameOf(key)];
}"""
WAS_ONE_PRESS = """() => {
    const [first, second] = presses;
    return !second || (second === first && first.hasAttribute("data-repeats"));
}"""


class Finger:
    def __init__(self, page):
        self.page = page
        self._input = page.context.new_cdp_session(page)
        self._at = time.time()
        self._place = None
        set_reflexes(page)
        set_reflexes(page, glance=0)
        page.evaluate(COUNT_PRESSES)

    def tap(self, selector, across=0.5, seconds_ago=None):
        self._place = self.page.evaluate(PLACE, [selector, across])
        if seconds_ago:
            self._tap_at(time.time() - seconds_ago)
        else:
            self._tap_at(max(self._at, time.time()) + PAUSE_S)

    def tap_again(self, after=DOUBLE_TAP_S):
        self._tap_at(self._at + after)

    def _tap_at(self, moment):
        self._at = moment
        event = {**self._place, "button": "left", "clickCount": 1, "timestamp": self._at}
        for kind in "mousePressed", "mouseReleased":
            self._input.send("Input.dispatchMouseEvent", {"type": kind, **event})


def double_tap_every_key(finger, tapped):
    """Goes through the view, and each dialog that it leads to. `tapped` gains each key's name.

    The second tap waits for the table's reply, so that it meets whatever the first has brought up.
    """
    page = finger.page
    while names := page.evaluate(NEXT_KEY, list(tapped)):
        tapped.update(names)
        finger.tap("[data-next]")
        if not page.evaluate(IS_IDLE):
            page.wait_for_function(IS_IDLE)
        finger.tap_again()
        assert page.evaluate(WAS_ONE_PRESS), f"a double tap on {names[0]} pressed two keys"
