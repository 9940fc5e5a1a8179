// Barbudi's running tabs, and settling them.

/** @import { Command } from "../payloads.js" */
/** @import { Station } from "./stack.js" */
import { say } from "../logic/language.js";
import { Question } from "../logic/question.js";
import { button, idle } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { commit } from "./commit.js";

/**
 * @param {Station} station
 * @param {number[]} [leaving] Without these, everyone's tab is chosen.
 */
export function openTabs(station, leaving = []) {
  const { table } = station;
  const chosen = new Set(leaving);
  const preview = new Question(table);
  /** @returns {Command} */
  const command = () => ({ cmd: "settle_up", players: [...chosen] });
  /** @param {number} party */
  const nameOf = (party) =>
    party ? say("dealer_bets.player", { player: party }) : say("dealer_round.the_house");

  const tabKeys = () =>
    Object.entries(table.state.tabs).map(([seat, tab]) => {
      const player = Number(seat);
      const sum = `${tab < 0 ? "−" : "+"}${table.money(tab)}`;
      return button(html`${nameOf(player)}<br />${sum}`, {
        id: `tab-of-${player}`,
        pressed: chosen.has(player),
        onPress: () => chosen.delete(player) || chosen.add(player),
      });
    });
  function payments() {
    const event = preview.reply?.preview?.event;
    if (event?.type !== "settle_up") return idle(preview.reply?.message ?? "");
    return event.payments.map(({ payer, payee, cents }) => {
      const words = { payer: nameOf(payer), payee: nameOf(payee), sum: table.money(cents) };
      return html`<p>${say("dealer_round.pays_to", words)}</p>`;
    });
  }

  station.dialogs.open({
    title: say("dealer_round.tabs"),
    keepsUp: true,
    update: (state) => preview.ask({ ...command(), preview: true, seen: state.seq }),
    body: () => html`
      <div class="column">
        <div class="lamp-keys">${tabKeys()}</div>
        <p class="remark">${say("dealer_round.tabs_help")}</p>
      </div>
      <div id="payments" class="column panel">${payments()}</div>
    `,
    actions: () =>
      button(chosen.size > 0 ? say("dealer_round.settled") : say("dealer_round.all_settled"), {
        id: "commit",
        look: "go",
        disabled: !preview.reply?.ok,
        onPress: () => commit(station, { ...command(), seen: table.seen }),
      }),
  });
}
