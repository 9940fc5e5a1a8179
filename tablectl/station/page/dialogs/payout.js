// Asks the table what an odd stake on a craps bet is paid.

/** @import { Table } from "../link/table.js" */
/** @import { Payout, Reply, Step } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { say } from "../logic/language.js";
import { Question } from "../logic/question.js";
import { TypedAmount } from "../logic/typing.js";
import { idle } from "../parts/controls.js";
import { keepFitted } from "../parts/fit.js";
import { html } from "../parts/html.js";
import { betPicker } from "./bet_picker.js";
import { AMOUNT_KEYS, amountPad } from "./pads.js";

/**
 * @param {Station} station
 * @param {string[]} bets
 * @param {readonly Step[]} work It is of the roll that is being paid, which may not be the latest.
 */
export function openPayout({ table, dialogs }, bets, work) {
  /** @param {string} name */
  const justPaid = (name) => work.flatMap(({ area, pays }) => (area === name && pays) || []);
  const stake = new TypedAmount();
  const question = new Question(table);
  let bet = bets.find((name) => justPaid(name).length > 0) ?? bets[0];

  dialogs.open({
    title: say("dealer_bets.payout_title"),
    keys: AMOUNT_KEYS,
    update: () => question.ask(stake.cents ? { cmd: "payout", bet, amount: stake.cents } : null),
    body: () => html`
      <div class="column">
        ${betPicker(table.layout, bets, bet, (picked) => (bet = picked))}
        <div id="quote" class="quote fit" ref=${keepFitted}>
          ${quote(table, question.reply, justPaid(bet))}
        </div>
      </div>
      ${amountPad(stake, table.state.currency)}
    `,
  });
}

/**
 * @param {Table} table
 * @param {Reply | null} reply
 * @param {string[]} paid The pays, as printed, that the bet has won. An amendment may give several.
 */
function quote(table, reply, paid) {
  if (!reply?.payout) return idle(reply?.message ?? say("dealer_bets.key_the_stake"));
  const { wins, commission } = reply.payout;
  // Of a bet with several pays, a dealer wants only the one that has just come up.
  const justWon = wins.filter((win) => paid.includes(win.printed));
  const shown = justWon.length > 0 ? justWon : wins;
  return [
    shown.map((win) => winLines(table, win, shown.length > 1)),
    commission > 0 &&
      note(say("dealer_bets.commission_when_made", { sum: table.money(commission) })),
  ];
}

/**
 * @param {Table} table
 * @param {Payout["wins"][number]} win
 * @param {boolean} oneOfSeveral
 */
function winLines(table, win, oneOfSeveral) {
  const { on, printed, winnings, commission, even_stakes, cap_kept, chips = [] } = win;
  const occasion = oneOfSeveral && on.length > 0 ? `${on.join("/")}: ` : "";
  const evenStakes = even_stakes.map((cents) => table.money(cents));
  const offersEven = evenStakes.length > 0 && !oneOfSeveral;
  const stacks = chips.map(({ chip, number }) => `${number} × ${table.money(chip)}`).join(", ");
  return html`
    <p class="pays"><span>${occasion}${printed}</span><b>${table.money(winnings)}</b></p>
    ${stacks && !oneOfSeveral && note(say("dealer_bets.in_chips", { stacks }))}
    ${cap_kept && note(say("dealer_bets.most_paid"))}
    ${commission > 0 && note(say("dealer_bets.after_commission", { sum: table.money(commission) }))}
    ${offersEven && note(say("dealer_bets.pays_evenly", { stakes: evenStakes }))}
  `;
}

/** @param {string} words */
function note(words) {
  return html`<small>${words}</small>`;
}
