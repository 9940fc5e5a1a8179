// The page's end of the WebSocket: what was last said, and whether that is live.

/** @import { News } from "../payloads.js" */

import { DEADLINES } from "../logic/deadlines.js";
import { say } from "../logic/language.js";
import { translateNews } from "../logic/translation.js";

const TICK_MS = 100;
const RECONNECT_MS = 500;

export class Relay {
  /**
   * The latest of each thing that the server has said.
   * @type {News}
   */
  known = {};
  /** When the table last showed that it was running. */
  liveAt = -Infinity;
  /** @type {WebSocket | null} */
  #socket = null;
  #heardAt = 0;

  /**
   * @param {(news: News) => void} onNews It is also called ten times a second with no news, since
   *   silence alone can change what the page should show.
   */
  start(onNews) {
    this.#connect(onNews);
    setInterval(() => {
      if (performance.now() - this.#heardAt > this.#patience) this.#connect(onNews);
      onNews({});
    }, TICK_MS);
  }

  /** Why what the page shows may be out of date, or null if it is live. */
  get stale() {
    const { trouble, status } = this.known;
    if (this.#socket?.readyState !== WebSocket.OPEN) return say("station.no_contact");
    if (trouble) return trouble;
    if (status?.online === false) {
      return status.devices?.journal?.detail ?? say("station.controller_offline");
    }
    return performance.now() - this.liveAt < DEADLINES.status ? null : say("station.no_word");
  }

  /**
   * Nothing is queued, because a press must never be sent late.
   * @param {object} message
   */
  post(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** How long the socket may be quiet before it is replaced. */
  get #patience() {
    switch (this.#socket?.readyState) {
      case WebSocket.OPEN:
        return DEADLINES.silence;
      case WebSocket.CONNECTING:
        return DEADLINES.connecting;
      default:
        return RECONNECT_MS;
    }
  }

  /** @param {(news: News) => void} onNews */
  #connect(onNews) {
    if (this.#socket) {
      this.#socket.onmessage = null;
      this.#socket.onerror = null;
      this.#socket.close();
    }
    this.liveAt = -Infinity;
    this.#heardAt = performance.now();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#socket = new WebSocket(`${scheme}://${location.host}/ws`);
    this.#socket.onerror = reloadIfSignedOut;
    this.#socket.onmessage = (message) => {
      const news = translateNews(JSON.parse(message.data), this.known);
      this.#remember(news);
      onNews(news);
    };
  }

  /** @param {News} news */
  #remember(news) {
    Object.assign(this.known, news);
    this.#heardAt = performance.now();
    if (news.live) this.liveAt = this.#heardAt;
    if (news.trouble || news.status?.online === false) this.liveAt = -Infinity;
  }
}

/** A browser does not say why a WebSocket was refused, so an ordinary request has to find out. */
async function reloadIfSignedOut() {
  const answer = await fetch("/", { method: "HEAD" }).catch(() => null);
  if (answer?.status === 401) location.reload();
}
