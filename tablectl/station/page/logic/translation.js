// Puts what the table sends into the screen's language, so that no view has to.

/** @import { Layout, News, Payout, Reply, State, Status, Step } from "../payloads.js" */
/** @import { Value } from "./language.js" */

import { betLabel } from "./bet_labels.js";
import { IN_CREWS_WORDS, systemsFault } from "./crews_words.js";
import { knows, partName, say, sayOr } from "./language.js";
import { decimalMark, showMoney } from "./money.js";
import { reasonInWords } from "./reasons.js";

/** @typedef {{code: string, values: Record<string, unknown>}} Wording */
/** @typedef {{currency?: string, layout?: Layout}} House What is needed to word sums and bets. */

// The blanks of these names hold the name of a part of the table.
const NAME_BLANKS = ["source", "silent", "who"];

/**
 * @param {News} news
 * @param {News} known What had been heard before it.
 * @returns {News}
 */
export function translateNews(news, known) {
  const { state, status, layout, replies, pit, trouble } = news;
  const house = { layout: known.layout };
  return {
    ...news,
    ...(trouble && { trouble: systemsFault("broker", trouble) }),
    ...(state && { state: translateState(state) }),
    ...(status && { status: translateStatus(status) }),
    ...(layout && { layout: translateLayout(layout) }),
    ...(replies && { replies: replies.map((reply) => translateReply(reply, house)) }),
    ...(pit && { pit: { ...pit, tables: pit.tables.map(translatePitTable) } }),
  };
}

/**
 * @param {Wording | undefined} wording An older controller sends none.
 * @param {string} english It is also what is shown for a newer controller's unknown code.
 * @param {House} [house]
 */
export function worded(wording, english, house = {}) {
  return wording && isKnown(wording) ? sayWording(wording, house) : english;
}

/**
 * @param {any} value
 * @returns {boolean}
 */
function isKnown(value) {
  if (value === null || typeof value !== "object") return true;
  if (Array.isArray(value)) return value.every(isKnown);
  const values = value.values ?? {};
  return "cents" in value || (knows(value.code, values) && isKnown(Object.values(values)));
}

/**
 * @param {Wording} wording
 * @param {House} house
 * @returns {string}
 */
function sayWording({ code, values }, house) {
  /** @type {Record<string, Value>} */
  const words = {};
  for (const [blank, value] of Object.entries(values ?? {})) {
    const bet = values[`${blank}_name`];
    if (typeof bet === "string" && house.layout) {
      words[blank] = betLabel(bet, house.layout);
      continue;
    }
    words[blank] = Array.isArray(value)
      ? value.map((item) => sayValue(blank, item, house))
      : sayValue(blank, value, house);
  }
  return say(IN_CREWS_WORDS[code] ?? code, words);
}

/**
 * @param {string} blank
 * @param {any} value
 * @param {House} house
 * @returns {string | number}
 */
function sayValue(blank, value, house) {
  if (value?.code) return sayWording(value, house);
  if (value?.cents !== undefined) {
    return (value.cents < 0 ? "-" : "") + showMoney(value.cents, house.currency ?? "");
  }
  return NAME_BLANKS.includes(blank) ? partName(String(value)) : value;
}

/**
 * @template {Partial<State>} Shown
 * @param {Shown} state
 * @returns {Shown}
 */
function translateState(state) {
  const { last, proposal, call_code, dice_watch: watch, work, reverse, amended_rolls } = state;
  return {
    ...state,
    ...(work && { work: work.map(translateStep) }),
    ...(reverse && { reverse: reverse.map(translateStep) }),
    ...(amended_rolls && {
      amended_rolls: amended_rolls.map((roll) => ({
        ...roll,
        work: roll.work.map(translateStep),
        reverse: roll.reverse.map(translateStep),
      })),
    }),
    ...(last && { last: translateEvent(last, call_code) }),
    ...(proposal?.reason && {
      proposal: { ...proposal, reason: worded(proposal.wording, proposal.reason) },
    }),
    ...(watch?.alarm && { dice_watch: { ...watch, alarm: worded(watch.wording, watch.alarm) } }),
  };
}

/** @param {Step} step */
function translateStep(step) {
  return step.pays ? { ...step, pays: sayPay(step.pays) } : step;
}

/**
 * A pay is also the key to its ladder, so it must be translated alike wherever it comes.
 * @param {string} printed Such as "7:6", or "8.5 for 1".
 */
function sayPay(printed) {
  const parts = /^([\d.]+) for (\d+)$/.exec(printed);
  if (!parts) return printed;
  return say("station.pays_for", { paid: parts[1].replace(".", decimalMark()), staked: parts[2] });
}

/**
 * @template {{call?: string, reason?: string}} Said
 * @param {Said} event
 * @param {string} [callCode]
 * @returns {Said}
 */
function translateEvent(event, callCode) {
  return {
    ...event,
    ...(event.call && { call: sayOr(callCode, event.call) }),
    ...(event.reason && { reason: reasonInWords(event.reason) }),
  };
}

/**
 * @template {Partial<Status>} Shown
 * @param {Shown} status
 * @returns {Shown}
 */
function translateStatus(status) {
  if (!status.devices) return status;
  // Nothing checks what a table publishes, and one bad payload must not blank the pit's page.
  const devices = Object.entries(status.devices).map(([name, device]) => [
    name,
    device && { ...device, detail: healthInWords(name, device) },
  ]);
  return { ...status, devices: Object.fromEntries(devices) };
}

/**
 * @param {string} part
 * @param {{wording?: Wording, detail: string}} health
 */
function healthInWords(part, { wording, detail }) {
  return wording?.code === "common.verbatim" ? systemsFault(part, detail) : worded(wording, detail);
}

/**
 * @param {Layout} layout
 * @returns {Layout}
 */
function translateLayout(layout) {
  const bets = Object.entries(layout.bets).map(([name, bet]) => {
    const label = betLabel(name, layout);
    const stem = label.replace(new RegExp(` ${bet.number}$`), "");
    const ladders = Object.entries(bet.ladders).map(([pays, rungs]) => [sayPay(pays), rungs]);
    return [name, { ...bet, label, stem, ladders: Object.fromEntries(ladders) }];
  });
  const zones = layout.zones.map((zone) => ({
    ...zone,
    label: zone.kind === "own" ? betLabel(zone.bets[0], layout) : sayOr(zone.code, zone.label),
  }));
  const cut = layout.cut.replace(".", decimalMark());
  return { ...layout, bets: Object.fromEntries(bets), zones, cut };
}

/**
 * @template {object} Sent
 * @param {Sent} sent
 * @param {House} house
 * @returns {Sent}
 */
function translateReply(sent, { layout }) {
  const { state, message, wording, preview, rolls, payout, recalled, setup } =
    /** @type {Reply & {recalled?: object}} */ (sent);
  const house = { layout, currency: state?.currency };
  return {
    ...sent,
    ...(state && { state: translateState(/** @type {State} */ (state)) }),
    ...(message && { message: worded(wording, message, house) }),
    ...(preview && {
      preview: { ...preview, state: translateState(/** @type {State} */ (preview.state)) },
    }),
    ...(recalled && { recalled: translateState(/** @type {State} */ (recalled)) }),
    ...(setup?.lamps?.layout && {
      setup: { ...setup, lamps: { ...setup.lamps, layout: translateLayout(setup.lamps.layout) } },
    }),
    ...(payout && { payout: translatePayout(payout) }),
    ...(rolls && { rolls: rolls.map((roll) => translateEvent(/** @type {object} */ (roll))) }),
  };
}

/** @param {Payout} payout */
function translatePayout(payout) {
  return { ...payout, wins: payout.wins.map((win) => ({ ...win, printed: sayPay(win.printed) })) };
}

/** @param {NonNullable<News["pit"]>["tables"][number]} table */
function translatePitTable(table) {
  const watch = table.state?.dice_watch;
  return {
    ...table,
    ...(watch && { state: { ...table.state, ...translateState({ dice_watch: watch }) } }),
    ...(table.status && { status: translateStatus(table.status) }),
  };
}
