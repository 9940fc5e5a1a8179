// The table as this page knows it, and the one way to send it a command.

import { Relay } from "./relay.js";

const LIFE_MS = 4500; // the controller refuses a command 4 s after the beat that it quotes
const RESEND_MS = 700;
const SETTLE_MS = 400; // a press this soon after a change was meant for what came before
const NOTICE_MS = 6000;
const UNANSWERED = "No answer from the table. It will not be sent later; look before you press again.";

const awaited = new Map();
const relay = new Relay(heard);
let turn;
let wasStale = true;
let notice = null;
let movedAt = 0;

export const table = {
  known: relay.known,
  onChange: () => {},
  busy: false,
  cameraAt: -Infinity,
  earlier: null, // the last roll's seq, if it was made before this page last came back

  get state() {
    return relay.known.state;
  },
  get layout() {
    return relay.known.layout;
  },
  get stale() {
    return relay.stale ?? (this.state && this.layout ? null : "no word from the table");
  },
  get settling() {
    return this.busy || performance.now() - movedAt < SETTLE_MS;
  },
  get notice() {
    return notice?.until > performance.now() ? notice.text : "";
  },
  /** Changes whenever the dice have been dealt with. */
  get turn() {
    const { last, standing, game, to_draw, phase } = this.state;
    return JSON.stringify([last?.seq, standing, game, to_draw, phase]);
  },

  post: (message) => relay.post(message),

  say(text) {
    notice = text && { text, until: performance.now() + NOTICE_MS };
    this.onChange();
  },

  /** Resends under one id while it could still be obeyed, and no longer. A press goes by `send`. */
  async ask(command) {
    const id = Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("");
    const dated = { ...command, id, beat: relay.known.status?.beat };
    const until = relay.liveAt + LIFE_MS;
    const answer = new Promise((resolve) => awaited.set(id, resolve));
    let reply = null;
    while (!reply && performance.now() < until) {
      if (!this.stale) relay.post(dated);
      reply = await Promise.race([answer, new Promise((done) => setTimeout(done, RESEND_MS, null))]);
    }
    awaited.delete(id);
    return reply ?? { ok: false, message: UNANSWERED };
  },

  /** It answers the state on the screen, unless it names another in `seen`. */
  async send(command) {
    if (this.busy || this.stale) return { ok: false };
    this.busy = true;
    this.say("");
    const reply = await this.ask({ seen: this.state.seq, ...command });
    this.busy = false;
    if (reply.ok) movedAt = performance.now();
    if (reply.state?.seq > this.state.seq) relay.known.state = reply.state;
    this.say(reply.ok ? "" : reply.message);
    return reply;
  },
};

function heard(news) {
  for (const reply of news.replies ?? []) awaited.get(reply.id)?.(reply);
  if (news.camera) table.cameraAt = performance.now();
  if (table.state && turn !== table.turn) [turn, movedAt] = [table.turn, performance.now()];
  if (wasStale && !table.stale) table.earlier = table.state.last?.seq;
  wasStale = Boolean(table.stale);
  table.onChange();
}

export function money(cents) {
  const digits = String(Math.abs(cents)).padStart(3, "0");
  const whole = digits.slice(0, -2).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${table.state.currency}${whole}.${digits.slice(-2)}`.replace(/\.00$/, "");
}

export const label = (bet) => table.layout.bets[bet]?.label ?? bet;
