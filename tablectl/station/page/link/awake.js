// Keeps the screen on. A browser allows it only over HTTPS or on the table's own machine.

/** A browser lets go of the lock whenever the page is hidden, so it is asked for again. */
export function keepAwake() {
  const ask = () => {
    // It is refused when the battery is low, and the screen then sleeps as it always does.
    if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
  };
  document.addEventListener("visibilitychange", ask);
  // Safari wants a touch first.
  addEventListener("click", ask, { once: true });
  ask();
}
