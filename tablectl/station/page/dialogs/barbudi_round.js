// Books a whole Barbudi round in one dialog, or the last round's bets again.

/** @import { BarbudiState, Command, Layout } from "../payloads.js" */
/** @import { Station } from "./stack.js" */
import { say } from "../logic/language.js";
import { Question } from "../logic/question.js";
import { button, idle, picker } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { commit } from "./commit.js";

const CHIP_KEYS = 6;
const USUAL_LEAST = 1000;
// These are in cents: 1, 2, 5, 10, 20, 50 and so on.
const ROUND_SUMS = [2, 3, 4, 5, 6, 7, 8, 9].flatMap((power) =>
  [1, 2, 5].map((first) => first * 10 ** power),
);

/** @param {Layout} layout */
function chipSums({ barbudi_minimum: minimum, barbudi_maximum: maximum }) {
  const most = maximum ?? Infinity;
  const least = minimum ?? Math.min(USUAL_LEAST, most);
  return [least, ...ROUND_SUMS.filter((sum) => sum > least && sum <= most)].slice(0, CHIP_KEYS);
}

/** Each touch on a sum books one bet, and the dialog stays open for the next. */
export class RoundDialog {
  title = say("dealer_round.book");
  #station;
  #sides;
  #shots = 1;
  /**
   * One player covers. With a second, the first backs the shooter against him.
   * @type {number[]}
   */
  #players = [];

  /**
   * @param {Station} station
   * @param {BarbudiState} state
   */
  constructor(station, { shooter, fader }) {
    this.#station = station;
    this.#sides = { shooter: Number(shooter), fader: Number(fader) };
  }

  /** @param {import("../payloads.js").State} state */
  update({ phase, proposal, shooter, fader }) {
    const isThisRound = shooter === this.#sides.shooter && fader === this.#sides.fader;
    if (phase !== "betting" || proposal || !isThisRound) this.#station.dialogs.close(this);
  }

  body() {
    const state = /** @type {BarbudiState} */ (this.#station.table.state);
    const seatKeys = state.players.map((player) =>
      button(player, {
        id: `who-${player}`,
        pressed: this.#players.includes(player),
        onPress: () => this.#choose(player),
      }),
    );
    const isStaking = state.stake === null && this.#players.length === 0;
    return html`
      <div class="column booking">
        ${isStaking ? this.#stakeKeys() : this.#wagerKeys(state)}
        <div class="picker player">${seatKeys}</div>
      </div>
      ${bookedBets(this.#station, state)}
    `;
  }

  #stakeKeys() {
    const { shooter, fader } = this.#sides;
    const shots = [
      { value: 1, label: say("dealer_round.one_shot") },
      { value: 2, label: say("dealer_round.two_shot") },
    ];
    /** @type {(amount: number) => Command} */
    const stake = (amount) => ({ cmd: "stake", amount, two_shot: this.#shots === 2 });
    return html`
      ${picker("shots", shots, this.#shots, (picked) => (this.#shots = picked))}
      ${this.#sums("stake", say("dealer_round.stake_title", { player: fader }), (sum) => [
        stake(sum),
      ])}
      ${this.#sums("covered", say("dealer_round.stake_covered", { fader, shooter }), (amount) => [
        stake(amount),
        { cmd: "cover", player: shooter, amount },
      ])}
    `;
  }

  /** @param {BarbudiState} state */
  #wagerKeys({ uncovered }) {
    const [first, second] = this.#players;
    if (second) {
      const words = say("dealer_round.side_bet_of", { first, second });
      return this.#sums("side", words, (amount) => [
        { cmd: "side_bet", for_shooter: first, for_fader: second, amount },
      ]);
    }
    const help = html`<p class="idle">${say("dealer_round.book_help")}</p>`;
    if (!first || !uncovered || first === this.#sides.fader) return help;
    const words = say("dealer_round.covers_how_much", { player: first });
    return this.#sums(
      "cover",
      words,
      (amount) => [{ cmd: "cover", player: first, amount }],
      uncovered,
    );
  }

  /**
   * @param {string} name
   * @param {string} words
   * @param {(cents: number) => Command[]} bets
   * @param {number} [most] This sum is offered too, and none above it.
   */
  #sums(name, words, bets, most) {
    const { table } = this.#station;
    const usual = chipSums(table.layout);
    const sums = most
      ? [...usual.filter((sum) => sum < most).slice(0, CHIP_KEYS - 1), most]
      : usual;
    const keys = sums.map((sum) =>
      button(table.money(sum), { id: `${name}-${sum}`, onPress: () => this.#book(bets(sum)) }),
    );
    return html`<div class="setting"><h3>${words}</h3><div class="row sums">${keys}</div></div>`;
  }

  /** @param {number} player */
  #choose(player) {
    const others = this.#players.filter((other) => other !== player);
    const wasChosen = others.length < this.#players.length;
    this.#players = wasChosen ? others : [...others.slice(0, 1), player];
  }

  /** @param {Command[]} bets */
  async #book(bets) {
    for (const bet of bets) {
      const reply = await this.#station.table.send(bet);
      if (!reply.ok) return;
    }
    this.#players = [];
    this.#station.redraw();
  }
}

/**
 * The table says which bets it would make, and the dealer leaves out whoever is not betting.
 * @param {Station} station
 * @param {BarbudiState} state
 */
export function openSameAgain(station, { players }) {
  const { table } = station;
  /** @type {Set<number>} */
  const without = new Set();
  const preview = new Question(table);
  /** @returns {Command} */
  const command = () => ({ cmd: "same_again", without: [...without] });
  const seatKeys = () =>
    players.map((player) =>
      button(player, {
        id: `without-${player}`,
        pressed: without.has(player),
        onPress: () => without.delete(player) || without.add(player),
      }),
    );
  function bets() {
    const state = /** @type {BarbudiState | undefined} */ (preview.reply?.preview?.state);
    return state ? bookedBets(station, state) : idle(preview.reply?.message ?? "");
  }
  station.dialogs.open({
    title: say("dealer_round.same_again"),
    update: () => preview.ask({ ...command(), preview: true }),
    body: () => html`
      <div class="column">
        <p>${say("dealer_round.leave_out")}</p>
        <div class="picker player">${seatKeys()}</div>
      </div>
      ${bets()}
    `,
    actions: () =>
      button(say("dealer_round.book_them"), {
        id: "commit",
        look: "go",
        disabled: !preview.reply?.ok,
        onPress: () => commit(station, command()),
      }),
  });
}

/**
 * @param {Station} station
 * @param {BarbudiState} state
 */
function bookedBets({ table }, { stake, fader, wagers }) {
  const rows = wagers.map(({ kind, for_shooter: first, for_fader: second, amount }) => [
    kind === "cover"
      ? say("dealer_round.covers_how_much", { player: first })
      : say("dealer_round.side_bet_of", { first, second }),
    table.money(amount),
  ]);
  if (stake !== null) {
    rows.unshift([say("dealer_round.stake_title", { player: fader ?? "" }), table.money(stake)]);
  }
  const items = rows.map(([words, sum]) => html`<li><span>${words}</span><b>${sum}</b></li>`);
  return html`<ul id="booked" class="panel booked">${items}</ul>`;
}
