// Counting the session's chips and cash.

/** @import { Command, State } from "../payloads.js" */
/** @import { Station } from "./stack.js" */
import { say } from "../logic/language.js";
import { TypedAmount } from "../logic/typing.js";
import { button, idle, picker } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { commit } from "./commit.js";
import { AMOUNT_KEYS, amountPad } from "./pads.js";

/** @typedef {State["counts"][number]} Count */

const KINDS = {
  opening: "counts.opening",
  fill: "counts.fill",
  credit: "counts.credit",
  drop: "counts.drop",
  closing: "counts.closing",
};
// These are in cents. The chips are offered unless the house has given its own rack.
const USUAL_CHIPS = [100, 500, 1000, 2000, 2500, 5000, 10_000, 50_000, 100_000];
const NOTES = [100, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000];
const ANY_SUM = 0;

/** @param {Station} station */
export function openCounts(station) {
  const { table } = station;
  /** @param {Count} count */
  const row = (count) =>
    button(`${say(KINDS[count.kind])} ${table.money(count.amount)}`, {
      id: `mend-${count.seq}`,
      onPress: () => openCount(station, count.kind, count),
    });
  const kinds = /** @type {Count["kind"][]} */ (Object.keys(KINDS));
  const newKeys = () =>
    kinds.map((kind) =>
      button(say(KINDS[kind]), {
        id: `count-${kind}`,
        disabled: !mayBeCounted(kind, table.state),
        onPress: () => openCount(station, kind, null),
      }),
    );
  station.dialogs.open({
    title: say("counts.title"),
    keepsUp: true,
    body: () => html`
      <div class="column">
        <div class="row">${newKeys()}</div>
        ${!table.state.session && html`<p>${say("counts.no_session")}</p>`}
        ${table.state.counts.length > 0 && html`<h3>${say("counts.touch_to_mend")}</h3>`}
        <div id="counts" class="lamp-keys">
          ${table.state.counts.map(row)}
        </div>
        ${table.state.counts.length === 0 && idle(say("counts.none"))}
      </div>
    `,
  });
}

/**
 * With no session open, only the last one's counts can be finished.
 * @param {Count["kind"]} kind
 * @param {State} state
 */
function mayBeCounted(kind, { session, counts }) {
  const isOnce = kind === "opening" || kind === "closing";
  if (isOnce && counts.some((count) => count.kind === kind)) return false;
  return Boolean(session) || (kind !== "opening" && counts.length > 0);
}

/**
 * @param {Station} station
 * @param {Count["kind"]} firstKind
 * @param {Count | null} slip The count that this one is to take the place of.
 */
function openCount(station, firstKind, slip) {
  const { table } = station;
  const rack = [...(table.layout.rack ?? USUAL_CHIPS)].sort((one, other) => one - other);
  const values = [...(firstKind === "drop" ? NOTES : rack), ANY_SUM];
  const typed = new Map(values.map((value) => [value, new TypedAmount()]));
  let chosen = values[0];
  let kind = firstKind;

  /** @param {number} value The pad reads a sum, so a hundred of its cents are one chip. */
  const stackOf = (value) => {
    const cents = typed.get(value)?.cents ?? 0;
    return value === ANY_SUM ? [cents, 1] : [value, cents / 100];
  };
  const stacks = () => values.map(stackOf).filter(([value, number]) => value && number);
  const total = () => stacks().reduce((sum, [value, number]) => sum + value * number, 0);
  const isReady = () =>
    stacks().every(([, number]) => Number.isInteger(number)) &&
    [...typed.values()].some((one) => one.text) &&
    [...typed.values()].every((one) => one.isAnAmount);
  /** @param {number} value */
  const option = (value) => {
    const [sum, number] = stackOf(value);
    const name = value === ANY_SUM ? say("counts.other_sum") : table.money(value);
    const counted = value === ANY_SUM ? table.money(sum) : `× ${number}`;
    return { value, label: html`${name}<small>${sum && number ? counted : "–"}</small>` };
  };
  const kinds = Object.entries(KINDS).map(([value, code]) => ({
    value: /** @type {Count["kind"]} */ (value),
    label: say(code),
  }));

  station.dialogs.open({
    title: slip
      ? say("counts.in_place_of", { kind: say(KINDS[slip.kind]), sum: table.money(slip.amount) })
      : say(KINDS[kind]),
    keepsUp: true,
    keys: AMOUNT_KEYS,
    body: () => html`
      <div class="column">
        ${slip && picker("kind", kinds, kind, (picked) => (kind = picked))}
        ${picker("value", values.map(option), chosen, (value) => (chosen = value))}
        <p id="counted">${say("counts.total", { sum: table.money(Math.round(total())) })}</p>
      </div>
      ${amountPad(typed.get(chosen) ?? new TypedAmount(), chosen ? "" : table.state.currency)}
    `,
    actions() {
      /** @type {Command} */
      const command = {
        cmd: "count",
        kind,
        amount: total(),
        denominations: /** @type {[number, number][]} */ (stacks()),
        mends: slip?.seq,
      };
      return button(say("station.record_it"), {
        id: "commit",
        look: "go",
        disabled: !isReady(),
        onPress: () => commit(station, command),
      });
    },
  });
}
