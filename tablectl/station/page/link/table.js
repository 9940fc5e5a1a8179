// The table as this page knows it, and the one way to send it a command.

/** @import { Command, Layout, News, Reply, State } from "../payloads.js" */
/** @import { Relay } from "./relay.js" */

import { DEADLINES } from "../logic/deadlines.js";
import { say } from "../logic/language.js";
import { showMoney } from "../logic/money.js";
import { Seen } from "../logic/seen.js";
import { OldSums } from "./old_sums.js";

const RESEND_MS = 700;

export class Table {
  /** When a press was last answered. */
  answeredAt = -Infinity;
  // Several pages may share one station's name, and the table must tell their presses apart.
  #screen = randomId();
  #unanswered = 0;
  #relay;
  #onChange;
  /** @type {Map<unknown, (reply: Reply) => void>} */
  #awaited = new Map();
  #notice = { text: "", at: 0 };
  #cameraAt = -Infinity;
  #oldSums = new OldSums();
  #seen = new Seen();

  /**
   * @param {Relay} relay
   * @param {() => void} onChange
   */
  constructor(relay, onChange) {
    this.#relay = relay;
    this.#onChange = onChange;
  }

  get known() {
    return this.#relay.known;
  }

  /** No view is drawn until this is true, so views may take `state` and `layout` for granted. */
  get ready() {
    return Boolean(this.known.state && this.known.layout);
  }

  get state() {
    return /** @type {State} */ (this.known.state);
  }

  get layout() {
    return /** @type {Layout} */ (this.known.layout);
  }

  /** How many dice the game in play rolls. A table of an earlier version does not say. */
  get diceInARoll() {
    return this.layout.games?.[this.state.game]?.dice ?? 2;
  }

  /** Why what the page shows may be out of date, or null if it is live. */
  get stale() {
    return this.#relay.stale ?? (this.ready ? null : say("station.no_word"));
  }

  /** Whether a press is waiting for its reply. */
  get busy() {
    return this.#unanswered > 0;
  }

  /** The present moment on the table's clock, which is that of its beats. */
  get clock() {
    const beat = this.known.status?.beat;
    const since = Math.round(performance.now() - this.#relay.liveAt);
    return beat && Number.isFinite(since) ? beat + since : undefined;
  }

  /** The `seq` of the latest state that whoever presses now can have seen. */
  get seen() {
    return this.#seen.at(performance.now());
  }

  get cameraLost() {
    return performance.now() - this.#cameraAt > DEADLINES.cameraFrame;
  }

  get notice() {
    return performance.now() - this.#notice.at < DEADLINES.notice ? this.#notice.text : "";
  }

  /** A roll from before this page last came back may long since have been paid. */
  get workIsWithheld() {
    return this.#oldSums.areIn(this.state);
  }

  revealWork() {
    this.#oldSums.reveal();
  }

  /** @param {number} cents */
  money(cents) {
    return showMoney(cents, this.state.currency);
  }

  /** @param {string} text An empty text takes the notice down. */
  showNotice(text) {
    this.#notice = { text, at: performance.now() };
    this.#onChange();
  }

  /** @param {News} news */
  hear(news) {
    for (const reply of news.replies ?? []) this.#awaited.get(reply.id)?.(reply);
    if (news.camera) this.#cameraAt = performance.now();
    if (this.ready) this.#seen.show(this.state.seq, performance.now());
    this.#oldSums.follow(this.stale ? null : this.state);
    this.#onChange();
  }

  /**
   * Sends a press, and shows any refusal. The press answers the state that has been seen,
   * unless it names another in `seen`.
   * @param {Command} command
   * @returns {Promise<Reply>}
   */
  async send(command) {
    return this.busy ? { ok: false, message: "" } : this.sendAtOnce(command);
  }

  /**
   * This is `send` for an answer to a throw, which must not be lost behind another press.
   * @param {Command} command
   * @returns {Promise<Reply>}
   */
  async sendAtOnce(command) {
    if (this.stale) return { ok: false, message: "" };
    this.#unanswered += 1;
    this.showNotice("");
    const reply = await this.ask({ seen: this.seen, ...command });
    this.#unanswered -= 1;
    this.answeredAt = performance.now();
    if (reply.state && reply.state.seq > this.state.seq) this.known.state = reply.state;
    if (reply.ok) this.#seen.showAtOnce(reply.state.seq);
    this.showNotice(reply.ok || reply.answered ? "" : reply.message);
    return reply;
  }

  /**
   * Resends a command under one id for as long as the table could still obey it, and no longer.
   * @param {Command} command
   * @returns {Promise<Reply>}
   */
  async ask(command) {
    const id = randomId();
    const dated = { ...command, id, screen: this.#screen, beat: this.known.status?.beat };
    const beatAt = this.#relay.liveAt;
    /** @type {Promise<Reply>} */
    const answer = new Promise((resolve) => this.#awaited.set(id, resolve));
    let reply = null;
    while (!reply && performance.now() - beatAt < DEADLINES.reply) {
      if (!this.stale) this.#relay.post(dated);
      reply = await Promise.race([answer, nullAfter(RESEND_MS)]);
    }
    this.#awaited.delete(id);
    return reply ?? { ok: false, message: say("station.unanswered") };
  }

  /** @param {string} action It works the demo's simulated hardware, and not the table. */
  tellDemo(action) {
    this.#relay.post({ demo: action });
  }
}

/** `crypto.randomUUID` would do, but a page that is served without TLS does not have it. */
export function randomId() {
  const numbers = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(numbers, (number) => number.toString(36).padStart(7, "0")).join("");
}

/**
 * @param {number} milliseconds
 * @returns {Promise<null>}
 */
function nullAfter(milliseconds) {
  return new Promise((resolve) => setTimeout(() => resolve(null), milliseconds));
}
