// The page's end of the WebSocket: what the table last said, whether that is live, and commands.

const STALE_MS = 2500;
const RESEND_MS = 500;
const TRIES = 4;

export class Relay {
  known = {};
  #socket;
  #beatAt = -Infinity;
  #awaited = null;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    this.#connect();
    setInterval(() => onChange({}), 250);
  }

  /** Why what we show may be out of date, or null if it is live. */
  get stale() {
    if (this.#socket.readyState !== WebSocket.OPEN) return "no contact with the station";
    if (this.known.trouble) return this.known.trouble;
    if (this.known.status?.online === false) return "the table's controller is offline";
    const heard = this.known.state && performance.now() - this.#beatAt < STALE_MS;
    return heard ? null : "no word from the table";
  }

  get busy() {
    return this.#awaited !== null;
  }

  /** Resends under one id for two seconds, and never after that. Gives the reply, or null. */
  async send(command) {
    const id = crypto.randomUUID();
    const reply = new Promise((resolve) => (this.#awaited = { id, resolve }));
    let answer = null;
    for (let tries = 0; tries < TRIES && !answer; tries++) {
      if (!this.stale) this.#socket.send(JSON.stringify({ ...command, id }));
      answer = await Promise.race([reply, new Promise((done) => setTimeout(done, RESEND_MS, null))]);
    }
    this.#awaited = null;
    return answer;
  }

  #connect() {
    this.#socket = new WebSocket(`ws://${location.host}/ws`);
    this.#socket.onclose = () => {
      this.#beatAt = -Infinity;
      setTimeout(() => this.#connect(), 500);
    };
    this.#socket.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      Object.assign(this.known, news);
      if (news.beat) this.#beatAt = performance.now();
      if (news.trouble) this.#beatAt = -Infinity;
      if (news.reply && news.reply.id === this.#awaited?.id) this.#awaited.resolve(news.reply);
      this.#onChange(news);
    };
  }
}
