// Times of day, by the clock of the device that shows the page.

/**
 * @param {string | null | undefined} at A time in ISO form. Old journals do not have one.
 * @param {{seconds: boolean}} options
 */
export function timeOfDay(at, { seconds }) {
  if (!at) return "";
  return new Date(at).toLocaleTimeString([], {
    hourCycle: "h23",
    hour: "2-digit",
    minute: "2-digit",
    second: seconds ? "2-digit" : undefined,
  });
}
