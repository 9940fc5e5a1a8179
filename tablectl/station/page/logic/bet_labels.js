/** @type {(bet: string, layout: import("../payloads.js").Layout) => string} */
export const betLabel = (bet, layout) =>
  layout.bets[bet]?.label ?? bet[0].toUpperCase() + bet.slice(1);
