// The session's rolls, a screenful at a time.

import { dialog } from "./dialog.js";
import { button, clock, die, fill, h, picture, spaced } from "./dom.js";
import { table } from "./table.js";

const ROW_REM = 4.6;

async function showPicture(roll) {
  const reply = await table.ask({ cmd: "picture", seq: roll.picture });
  if (!reply.picture?.jpeg) return table.say(reply.message ?? "That picture is no longer kept.");
  dialog(`Roll ${roll.seq}, as the camera saw it`, h(".still#shown", picture(reply.picture.jpeg, "The throw")), []);
}

function drawRoll(roll, voided) {
  const { seq, type, at, dice, outcome, source, accepted, station, supervisor, reason, score, voids } = roll;
  const what = { roll: spaced(outcome ?? ""), no_roll: "NO ROLL", void: `VOIDS ${voids}`, correct: `CORRECTS ${voids}` }[type];
  const how = { auto: `${source}, stood by itself`, confirmed: `${source}, confirmed at ${station}`, keyed: `keyed at ${station}` }[accepted];
  const detail = [how ?? `${supervisor ?? "done"} at ${station}`, /misread|unsure/.test(score) && `sensor ${score}`, reason].filter(Boolean).join(" · ");
  return h(
    `li.${type}${voided ? ".voided" : ""}#roll-${seq}`,
    h(".when", h("b", seq), h("small", clock(at))),
    h(".dice", dice?.map(die)),
    h(".what", h("b", voided ? `VOID: was ${what}` : what), h("small", detail)),
    roll.picture && button(".look", "Picture", () => showPicture(roll)),
  );
}

export function rollList() {
  let [rolls, more, first, fetchedFor, fetching] = [[], null, 0, null, false];
  const list = h("ol#rolls");
  const size = () => Math.max(1, Math.floor(list.clientHeight / (ROW_REM * parseFloat(getComputedStyle(document.documentElement).fontSize))));
  const newer = button("#newer", "◄ Newer", () => (first = Math.max(0, first - size())));
  const older = button("#older", "Older ►", () => (first += size()));
  const node = h("section.panel.roll-list", h(".row", h("h3", "Rolls"), newer, older), list);

  /** Always from the newest back, so that a roll is never listed without the void that struck it. */
  async function fetch(key) {
    const fresh = key !== fetchedFor;
    fetching = true;
    const reply = await table.ask({ cmd: "rolls", before: fresh ? null : more });
    fetching = false;
    if (!reply.ok) return;
    if (fresh && first) first += Math.max(0, reply.rolls.findIndex((roll) => roll.seq === rolls[0]?.seq));
    [rolls, more, fetchedFor] = [fresh ? reply.rolls : [...rolls, ...reply.rolls], reply.more, key];
  }

  function draw({ last, session, standing }) {
    const key = JSON.stringify([last?.seq, session?.seq, standing]);
    const short = more && rolls.length <= first + size();
    if ((key !== fetchedFor || short) && !fetching && !table.stale) fetch(key);
    if (fetching || short) return;
    if (first >= rolls.length) first = 0;
    const [shown, voided] = [rolls.slice(first, first + size()), new Set(rolls.map((roll) => roll.voids))];
    [newer.disabled, older.disabled] = [!first, rolls.length <= first + size()];
    fill(list, [shown, rolls[0]?.seq], () => (shown.length ? shown.map((roll) => drawRoll(roll, voided.has(roll.seq))) : h("p.idle", "No rolls yet")));
  }
  return { node, draw };
}
