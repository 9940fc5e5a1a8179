// The throw, as every view heads it: a banner, the dice, the call and the puck.

import { die, fill, fitted, h, spaced } from "./dom.js";

const BANNERS = { natural: "WINNER", point_made: "WINNER", point_set: "POINT SET", no_decision: "ROLLED" };

function headline({ proposal, last, waiting, throw: stage, game, phase }) {
  const more = waiting > 1 ? ` +${waiting - 1} WAITING` : "";
  if (proposal?.status === "ok") {
    return { kind: "provisional", banner: `PROVISIONAL${more}`, dice: proposal.dice, call: `${proposal.dice.join(" and ")}? Do not pay yet` };
  }
  if (proposal) return { kind: "unsure", banner: `UNSURE${more}`, dice: [0, 0], call: "Wait for the call" };
  if (stage !== "centre") return { kind: "out", banner: "DICE ARE OUT", call: "No more bets" };
  const why = last?.reason ? `: ${last.reason.replace(/^(.{50}).+/su, "$1…")}` : "";
  switch (last?.type) {
    case "roll": {
      const banner = BANNERS[last.outcome] ?? spaced(last.outcome).toUpperCase();
      const kind = /wins|natural|made/.test(last.outcome) ? "winner" : /seven_out|craps/.test(last.outcome) ? "loser" : "plain";
      return { kind, banner: game === "barbudi" && kind === "plain" ? "NO DECISION" : banner, dice: last.dice, total: last.total, call: last.call };
    }
    case "correct":
      return { kind: "corrected", banner: `CORRECTED FROM ${last.voided_dice.join("-")}`, dice: last.dice, total: last.total, call: last.call };
    case "void":
      return { kind: "corrected", banner: "VOID", dice: last.voided_dice, struck: true, call: `Does not stand${why}` };
    case "no_roll":
      return { kind: "no-roll", banner: "NO ROLL", sign: "✕", call: `No roll${why}` };
    case "second_shot":
      return { kind: "winner", banner: "STOPPED AT HALF", sign: "½", call: `Half to the ${last.winner}` };
    default:
      return { kind: "plain", banner: "READY", call: phase === "draw" ? "The draw" : "Place your bets" };
  }
}

function puck(point) {
  return point ? h(".puck.on", h("span", "ON"), h("b", point)) : h(".puck", h("span", "OFF"));
}

export function throwCard(spec) {
  const [banner, who, dice, total, onOff] = [fitted(".banner#banner"), h(".who#who"), h(".dice#dice"), h(".total#total"), h("#puck")];
  const call = fitted(".call#call");
  const node = h(`section.throw${spec}`, banner, who, dice, total, onOff, call);
  node.ariaLive = "polite";

  function draw(state) {
    const said = headline(state);
    const craps = state.game === "craps";
    const lacksLine = state.showing && state.last?.warnings?.includes("shooter_has_no_line_bet");
    node.dataset.kind = said.kind;
    dice.classList.toggle("struck", Boolean(said.struck));
    fill(banner, said.banner, () => h("span", said.banner));
    fill(who, [craps, state.shooter, lacksLine], () => craps && state.shooter && [h("small", lacksLine ? "▲ No line bet" : "Shooter"), h("b", state.shooter)]);
    fill(dice, [said.dice, said.sign], () => said.dice?.map(die) ?? [h("span.die.blank", said.sign), h("span.die.blank", said.sign)]);
    fill(total, [craps, said.total], () => craps && said.total);
    fill(onOff, [craps, state.point], () => craps && puck(state.point));
    fill(call, said.call, () => h("span", said.call));
  }
  return { node, draw };
}
