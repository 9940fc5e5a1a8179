// Text that shrinks until all of it shows, since a dealer cannot scroll.

const SMALLEST_PERCENT = 40;
const SMALLEST_SUM_PERCENT = 80;
const STEP_PERCENT = 5;

/**
 * Give this as the `ref` of a box with the class `fit`, whose font size is scaled by `--fit`.
 * The observers need no removing, because the browser collects them along with the box.
 * @param {HTMLElement | null} box Preact passes null when a box leaves the page.
 */
export function keepFitted(box) {
  if (!box) return;
  whenChanged(box, () => fit(box));
}

/**
 * Give this as the `ref` of a box with the class `whole`, for a sum that is also listed elsewhere.
 * Part of a sum would be read as another sum, so a mark takes the place of one that does not fit.
 * @param {HTMLElement | null} box
 */
export function keepWhole(box) {
  if (!box) return;
  const layOut = () => {
    box.toggleAttribute("data-too-long", false);
    const fits = shrink(box, SMALLEST_SUM_PERCENT);
    box.toggleAttribute("data-too-long", !fits);
  };
  whenChanged(box, layOut, box.parentElement ?? box);
}

/**
 * @param {HTMLElement} box
 * @param {() => void} layOut
 * @param {HTMLElement} [room] It is watched in place of a box whose size follows its text.
 */
export function whenChanged(box, layOut, room = box) {
  // The room may outlast the box. Preact cannot end the watch, as it keeps one clean-up to a `ref`.
  const resized = new ResizeObserver(() => (box.isConnected ? layOut() : resized.disconnect()));
  const rewritten = new MutationObserver(layOut);
  resized.observe(room);
  rewritten.observe(box, { childList: true, characterData: true, subtree: true });
}

/** @param {HTMLElement} box */
export function fit(box) {
  shrink(box, SMALLEST_PERCENT);
}

/**
 * Says whether it then fits.
 * @param {HTMLElement} box
 * @param {number} smallest A percentage of the full size.
 */
export function shrink(box, smallest) {
  for (let percent = 100; percent >= smallest; percent -= STEP_PERCENT) {
    box.style.setProperty("--fit", String(percent / 100));
    // These sizes are rounded, so a box that fits can seem one pixel too full.
    const fitsDown = box.scrollHeight <= box.clientHeight + 1;
    const fitsAcross = box.scrollWidth <= box.clientWidth + 1;
    if (fitsDown && fitsAcross) return true;
  }
  return false;
}
