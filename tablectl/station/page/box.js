// The boxman's view.

import { button, clock, fill, fitted, h } from "./dom.js";
import { rollList } from "./roll_list.js";
import { closeSession, diceChange, gameChange, openSession, seating, shooter } from "./running.js";
import { table } from "./table.js";
import { remake, takeBack, toRemake } from "./take_back.js";
import { throwCard } from "./throw.js";

function drawHealth({ session, dice_set, dice_watch }, { devices = {}, dice = {} }) {
  const item = (ok, name, detail) => h(ok ? "li" : "li.fault", h("b", `${ok ? "✓" : "▲"} ${name}`), " ", detail);
  const battery = ([id, { state, battery }]) => `${id} ${battery === null ? state : `${battery}%`}`;
  const parts = Object.entries(devices).sort(([, a], [, b]) => a.ok - b.ok);
  return h(
    "ul",
    h("li#session", h("b", session ? `Since ${clock(session.at).slice(0, 5)}` : "No session is open"), " ", session?.crew.join(", ")),
    item(!dice_watch.alarm, `dice ${dice_set}`, dice_watch.alarm ? `check them: ${dice_watch.alarm}` : "no sign of bias"),
    parts.map(([name, { ok, detail }]) => item(ok, name, detail)),
    Object.keys(dice).length > 0 && h("li", h("b", "batteries"), " ", Object.entries(dice).map(battery).join(", ")),
  );
}

export function boxView() {
  const [card, rolls, health] = [throwCard(".strip"), rollList(), fitted("section.panel.health#devices")];
  const undo = [button(".danger#void", "Void", () => takeBack("void")), button(".danger#correct", "Correct", () => takeBack("correct"))];
  const pass = button("#shooter", "Shooter", shooter);
  const session = button("#session-key", "", () => (table.state.session ? closeSession() : openSession()));
  const again = button(".ask#remake", "", remake);
  const others = [button("#seating", "Seating", seating), pass, button("#dice-change", "Dice", diceChange), button("#game-change", "Game", gameChange)];
  const node = h(".box", card.node, rolls.node, h(".duties", undo, others, session, again), health);

  function draw(state) {
    const { devices, dice } = table.known.status ?? {};
    const undone = toRemake(state).length;
    card.draw(state);
    rolls.draw(state);
    undo.forEach((key) => (key.disabled = !state.standing));
    pass.disabled = !state.shooter;
    [again.hidden, session.hidden] = [!undone, Boolean(undone)];
    fill(again, undone, () => `Make ${undone} undone ${undone > 1 ? "bets" : "bet"} again`);
    fill(session, Boolean(state.session), () => (state.session ? "Close the session" : "Open a session"));
    fill(health, [state.session, state.dice_set, state.dice_watch.alarm, devices, dice], () => drawHealth(state, { devices, dice }));
  }
  return { node, draw };
}
