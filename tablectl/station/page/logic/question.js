// A question that changes as someone fills in a dialog, such as what a stake would be paid.

/** @import { Command, Reply } from "../payloads.js" */

export class Question {
  /**
   * The answer to the latest question. It is null while there is none.
   * @type {Reply | null}
   */
  reply = null;
  #table;
  #asked = "";

  /** @param {{stale: string | null, ask(command: Command): Promise<Reply>}} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * It may be called at every redraw, since the table is asked only when the question changes.
   * @param {Command | null} command
   */
  async ask(command) {
    const question = JSON.stringify(command);
    if (question === this.#asked || this.#table.stale) return;
    this.#asked = question;
    this.reply = null;
    if (!command) return;
    const reply = await this.#table.ask(command);
    if (question !== this.#asked) return;
    this.reply = reply;
    // Every real reply has the state. Without one the table did not hear, so it is asked again.
    if (!reply.state) this.#asked = "";
  }
}
