// Draws the table's state. All text goes in as text, and no pay is worked out here.

export const $ = (id) => document.getElementById(id);

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const MODES = {
  confirm: "Readings are confirmed by the crew",
  auto: "Sure readings stand by themselves",
  shadow: "Shadow: key every roll",
};

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function die(face) {
  const cells = [...Array(9).keys()].map((n) => element("i", PIPS[face]?.includes(n) ? "pip" : ""));
  const made = face ? element("span", "die", ...cells) : element("span", "die unknown", "?");
  made.role = "img";
  made.ariaLabel = face || "unknown";
  return made;
}

function money(cents, state) {
  const digits = String(Math.abs(cents)).padStart(3, "0");
  return `${state.currency}${digits.slice(0, -2)}.${digits.slice(-2)}`.replace(/\.00$/, "");
}

const spaced = (name) => name.replaceAll("_", " ").replace("dont", "don't");

function headline(state) {
  const { proposal, last, waiting } = state;
  const more = waiting > 1 ? ` · ${waiting - 1} MORE WAITING` : "";
  if (proposal?.status === "ok") {
    const { dice, source } = proposal;
    return { dice, phase: `PROVISIONAL${more}`, call: `${dice.join(" and ")}?`, detail: `Read by ${source}. Confirm it, or key the dice.` };
  }
  if (proposal) return { dice: [0, 0], phase: `UNSURE${more}`, call: "Key the dice", detail: proposal.reason };
  if (state.throw !== "centre") return { call: state.throw === "out" ? "Dice are out" : "Dice are rolling" };
  switch (last?.type) {
    case "roll":
      return { dice: last.dice, phase: spaced(last.outcome).toUpperCase(), call: last.call };
    case "correct":
      return { dice: last.dice, phase: `CORRECTED FROM ${last.voided_dice.join("-")}`, call: last.call, detail: last.reason };
    case "void":
      return { phase: "VOID", call: `${last.voided_dice.join("-")} does not stand`, detail: last.reason };
    case "no_roll":
      return { phase: "NO ROLL", call: "No roll", detail: last.reason };
    case "second_shot":
      return { phase: "STOPPED AT HALF", call: `Half to the ${last.winner}` };
    default:
      return { call: "Ready for the dice" };
  }
}

function players(state) {
  if (state.game === "craps") {
    const warned = state.last?.warnings?.includes("shooter_has_no_line_bet");
    return [state.shooter && `Shooter: player ${state.shooter}`, warned && "came out with no line bet"].filter(Boolean).join(" · ");
  }
  if (state.shooter) return `Shooter: player ${state.shooter} · Fader: player ${state.fader}`;
  return state.players.length < 2 ? "Seat two players or more" : `To draw: ${state.to_draw.join(", ")}`;
}

function drawPuck(state) {
  const draw = state.game === "barbudi" && !state.thrower;
  const number = state.game === "craps" ? state.point : state.thrower;
  const words = state.game === "craps" ? ["OFF", "ON"] : [draw ? "DRAW" : "", "THROWS"];
  $("puck").className = number ? "on" : "";
  $("puck-word").textContent = words[number ? 1 : 0];
  $("puck-number").textContent = number ?? "";
}

function drawWork(state) {
  const lists = { take: [], pay: [], move: [] };
  const add = (list, what, note = "") => lists[list].push(element("li", "", element("span", "", what), element("b", "", note)));
  const last = state.showing ? state.last : {};
  // A correction's settlements would pay the roll twice: only the difference changes hands.
  if (last.adjustments) {
    for (const { player, net } of last.adjustments) add(net < 0 ? "take" : "pay", `Player ${player}`, money(net, state));
    for (const { command, refund } of last.undone) {
      const stake = command.amount === undefined ? "" : money(command.amount, state);
      add("move", `Undo ${spaced(command.bet ?? command.cmd)}${command.player ? `, player ${command.player}` : ""}`, stake);
      if (refund) add(refund > 0 ? "pay" : "take", `Player ${command.player}, commission`, money(refund, state));
    }
  } else {
    for (const { player, bet, net } of last.settlements ?? []) {
      if (net) add(net < 0 ? "take" : "pay", `Player ${player}, ${spaced(bet)}`, money(net, state));
    }
  }
  const oneRoll = state.work.filter((step) => step.do === "take" && step.section === "centre" && step.one_roll);
  for (const step of grouped(state.work.filter((step) => !oneRoll.includes(step)))) {
    if (step.do === "push") add("move", step.label, "push");
    else add(step.do, step.to ? `${step.label} to the ${step.to.split(" ").at(-1)}` : step.label, step.pays);
  }
  if (oneRoll.length) add("take", "Other one-roll bets");
  for (const [name, items] of Object.entries(lists)) $(name).replaceChildren(...items);
}

/** Shrinks a long column until all of it shows, so that no payout hides below the fold. */
function fit(column) {
  for (let scale = 1; scale >= 0.55; scale -= 0.05) {
    column.style.setProperty("--fit", scale);
    if (column.scrollHeight <= column.clientHeight) break;
  }
}

const fitWork = () => [...$("work").children].forEach(fit);
new ResizeObserver(fitWork).observe($("work"));

/** "Place 4" and "Place 5" share a line when the dealer does the same with both. */
function grouped(steps) {
  const lines = new Map();
  for (const step of steps) {
    const [, stem, number] = step.label.match(/^(.*) (\d+)$/) ?? [null, step.label];
    const key = [step.do, stem, step.pays, Boolean(number)].join("|");
    if (lines.has(key)) lines.get(key).label += `, ${number}`;
    else lines.set(key, { ...step });
  }
  return lines.values();
}

export function drawState(state) {
  const { dice = [], phase = "", call, detail } = headline(state);
  $("throw").className = state.proposal ? "asking" : "";
  $("dice").replaceChildren(...dice.map(die));
  $("phase").textContent = phase;
  $("call").textContent = call;
  $("detail").textContent = detail || players(state);
  $("simulation").hidden = !state.simulated;
  $("mode").textContent = MODES[state.accept];
  const total = (roll) => roll.dice[0] + roll.dice[1];
  $("recent").replaceChildren(...state.recent.map((roll) => element("li", roll.outcome, total(roll))).reverse());
  drawPuck(state);
  drawWork(state);
  fitWork();
}

export function drawDevices(devices) {
  const item = ([name, { ok }]) => element("li", ok ? "" : "fault", `${ok ? "✓" : "✗"} ${name}`);
  $("devices").replaceChildren(...Object.entries(devices).map(item));
}

export function drawLamps(lamps) {
  const item = ([name, lit]) => element("li", lit ? "lit" : "", spaced(name));
  $("lamp-row").hidden = !Object.keys(lamps).length;
  const all = Object.entries(lamps);
  $("lamps").replaceChildren(...(all.length > 30 ? all.filter(([, lit]) => lit) : all).map(item));
}
