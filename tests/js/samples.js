// Small payloads for the unit tests, with only the fields that the logic reads.

import "./english.js";

function bet(stem, number, section, ladders = {}) {
  return { label: number ? `${stem} ${number}` : stem, stem, number, section, ladders };
}

export const LAYOUT = {
  points: [4, 5, 6, 8, 9, 10],
  spreads: { inside: ["place_5", "place_6"], outside: ["place_4", "place_5"] },
  bets: {
    pass: bet("Pass", null, "line", { "1:1": [{ stake: 1000, winnings: 1000 }] }),
    field: bet("Field", null, "field"),
    come: bet("Come", null, "come"),
    come_6: bet("Come", 6, "come"),
    place_6: bet("Place", 6, "place", { "7:6": [{ stake: 1200, winnings: 1400 }] }),
    place_8: bet("Place", 8, "place", { "7:6": [{ stake: 1200, winnings: 1400 }] }),
    lay_4: bet("Lay", 4, "place"),
    lay_5: bet("Lay", 5, "place"),
    lay_10: bet("Lay", 10, "place"),
    two: bet("Two", null, "centre"),
    eleven: bet("Eleven", null, "centre"),
  },
};

export function step(action, area, more = {}) {
  const { label, section } = LAYOUT.bets[area];
  return { do: action, area, label, section, one_roll: section === "centre", ...more };
}

export function state(more = {}) {
  return {
    game: "craps",
    seq: 9,
    throw: "centre",
    proposal: null,
    showing: true,
    last: { type: "roll", seq: 9 },
    sheet: { seq: 9, lines: [], keyed_areas: [] },
    charges: [],
    work: [],
    reverse: [],
    dues: [],
    ...more,
  };
}

/** Lets every promise that is ready run to its end. */
export function settle() {
  return new Promise((resolve) => setImmediate(resolve));
}
