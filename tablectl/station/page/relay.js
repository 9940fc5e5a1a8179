// The page's end of the WebSocket: what was last said, and whether that is live.

const STALE_MS = 2400;
const SILENT_MS = 6000; // a network that drops packets may never close the socket
const RETRY_MS = 500;

export class Relay {
  known = {};
  liveAt = -Infinity;
  #socket;
  #heardAt = 0;
  #onNews;

  constructor(onNews) {
    this.#onNews = onNews;
    this.#connect();
    setInterval(() => {
      const quiet = performance.now() - this.#heardAt;
      if (quiet > (this.#open ? SILENT_MS : RETRY_MS * (this.#socket.readyState ? 1 : 6))) this.#connect();
      onNews({});
    }, 100);
  }

  get #open() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** Why what we show may be out of date, or null if it is live. */
  get stale() {
    const { trouble, status } = this.known;
    if (!this.#open) return "no contact with the station";
    if (trouble) return trouble;
    if (status?.online === false) return status.devices?.journal?.detail ?? "the table's controller is offline";
    return performance.now() - this.liveAt < STALE_MS ? null : "no word from the table";
  }

  post(message) {
    if (this.#open) this.#socket.send(JSON.stringify(message));
  }

  #connect() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onerror = null;
      this.#socket.close();
    }
    [this.liveAt, this.#heardAt] = [-Infinity, performance.now()];
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.#socket.onerror = async () => {
      const answer = await fetch("/", { method: "HEAD" }).catch(() => null);
      if (answer?.status === 401) location.reload();
    };
    this.#socket.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      Object.assign(this.known, news);
      this.#heardAt = performance.now();
      if (news.live) this.liveAt = this.#heardAt;
      if (news.trouble || news.status?.online === false) this.liveAt = -Infinity;
      this.#onNews(news);
    };
  }
}
