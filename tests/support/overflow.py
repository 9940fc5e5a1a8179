"""Finds text that a page cuts off, lets spill, overlays, or makes too small or too faint."""

# A larger screen is an enlargement of the first, with as much room or more. `test_fit` tries some.
SIZES = (800, 480), (390, 844)
# This is what a phone's browser leaves between its own bars.
SHORT_PHONE = 390, 664
# Text is fitted to its box when the browser next draws, so each look waits for two frames.
OVERFLOWING = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const LEAST_PIXELS = 10;
    const LEAST_CONTRAST = 3;
    const HOLDERS = "button, .panel, .fit, .dialog, .throw, header, footer, body";
    // These end in an ellipsis on purpose, since they hold text of any length.
    const ABRIDGED = "h1, #health.fault, #rolls small, .head small, .letter-keys output, .value";
    // The puck lies across two zones, as it does on the cloth.
    const holds = (box, element) => box.matches(HOLDERS) && !element.matches(".marker");
    // A dealer may scroll a phone, but nobody scrolls the players' display.
    const WATCHED = ".players, .watching";
    const scrolls = (box) =>
        getComputedStyle(box).overflowY === "auto" && !box.querySelector(WATCHED);
    const isCut = (line, element, size) => {
        // A line's box is taller than its letters.
        const slack = size * 0.35;
        let canScroll = false;
        for (let box = element; box; box = box.parentElement) {
            const style = getComputedStyle(box);
            canScroll ||= scrolls(box);
            if (holds(box, element) || style.overflowX !== "visible") {
                const room = box.getBoundingClientRect();
                if (line.left < room.left - 2 || line.right > room.right + 2) return true;
                const spills = line.top < room.top - slack || line.bottom > room.bottom + slack;
                if (spills && !canScroll) return true;
            }
            if (style.position === "fixed") break;
        }
        return false;
    };
    // The part of a line that has letters in it, and has not been scrolled out of sight.
    const inkOf = ({ left, right, top, bottom }, element, size) => {
        const middle = (top + bottom) / 2;
        const ink = { left, right, top: middle - size * 0.36, bottom: middle + size * 0.36 };
        for (let box = element; box; box = box.parentElement) {
            if (!scrolls(box)) continue;
            ink.top = Math.max(ink.top, box.getBoundingClientRect().top);
            ink.bottom = Math.min(ink.bottom, box.getBoundingClientRect().bottom);
        }
        return ink;
    };
    const overlap = (one, other) =>
        Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1.5 &&
        Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1.5;
    // Each of these lies over part of the page on purpose, and hides what is beneath it.
    const covers = [...document.querySelectorAll("#answered, #notice, #stale, .evidence")];
    const isCovered = (element) => covers.some((cover) =>
        cover.checkVisibility() && !cover.contains(element)
            && overlap(cover.getBoundingClientRect(), element.getBoundingClientRect()));
    const lightness = (colour) => {
        const [red, green, blue] = colour.match(/[\\d.]+/g).map((part) => (part / 255) ** 2.2);
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const isFaint = (element) => {
        for (let box = element; box; box = box.parentElement) {
            const { backgroundColor, backgroundImage } = getComputedStyle(box);
            if (backgroundImage !== "none") return false;
            if (backgroundColor.startsWith("rgba")) continue;
            const ratio = lightness(getComputedStyle(element).color) / lightness(backgroundColor);
            return Math.max(ratio, 1 / ratio) < LEAST_CONTRAST;
        }
        return false;
    };
    const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
    const top = [".letter-keys", ".dialog", "body"].map((one) => document.querySelector(one));
    const texts = document.createTreeWalker(top.find(Boolean), NodeFilter.SHOW_TEXT);
    const faults = [];
    const inked = [];
    while (texts.nextNode()) {
        const words = texts.currentNode.data.trim();
        const element = texts.currentNode.parentElement;
        if (!words || !isShown(element) || element.closest(ABRIDGED)) continue;
        const range = new Range();
        range.selectNodeContents(texts.currentNode);
        const size = parseFloat(getComputedStyle(element).fontSize);
        const where = `"${words}" in #${element.closest("[id]")?.id}`;
        const lines = [...range.getClientRects()];
        const inks = isCovered(element) ? [] : lines.map((line) => inkOf(line, element, size));
        const beneath = inked.find((other) => inks.some((ink) => overlap(ink, other.ink)));
        inked.push(...inks.map((ink) => ({ ink, where })));
        if (lines.some((line) => isCut(line, element, size))) {
            faults.push(`${where} overflows`);
        } else if (beneath) {
            faults.push(`${where} overlaps ${beneath.where}`);
        } else if (size < LEAST_PIXELS) {
            faults.push(`${where} is only ${size.toFixed(1)} px`);
        } else if (isFaint(element)) {
            faults.push(`${where} is too faint`);
        }
    }
    return faults;
}"""


def overflowing(page):
    return page.evaluate(OVERFLOWING)
