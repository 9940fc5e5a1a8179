// Fetching a report, a dispute packet or a backup as a file, and holding a roll's film.

/** @import { Table } from "../link/table.js" */
/** @import { Language, RecordKind } from "../payloads.js" */
/** @import { Station } from "./stack.js" */

import { randomId } from "../link/table.js";
import { say } from "../logic/language.js";
import { button } from "../parts/controls.js";
import { html } from "../parts/html.js";
import { commit } from "./commit.js";
import { TextField } from "./fields.js";

const ASK_AGAIN_MS = 300;
// The browser has long since begun to save the file by then.
const KEEP_BLOB_MS = 60_000;

/** @param {Station} station */
export function openRecords(station) {
  const { table, dialogs } = station;
  const value = String(table.state.standing ?? "");
  const roll = new TextField({ id: "roll", label: say("downloads.roll"), longest: 12, value });
  const progress = { words: "", isFetching: false };

  /**
   * @param {RecordKind} record
   * @param {string} label
   */
  function key(record, label) {
    const needsRoll = record === "dispute";
    async function onPress() {
      progress.isFetching = true;
      const asked = { record, roll: needsRoll ? Number(roll.text) : null };
      progress.words = await download(table, asked, (words) => (progress.words = words));
      progress.isFetching = false;
    }
    const disabled = progress.isFetching || (needsRoll && !/^\d+$/.test(roll.text));
    return button(label, { id: `fetch-${record}`, disabled, onPress });
  }

  /**
   * @param {"hold" | "release"} cmd
   * @param {string} label
   */
  function holdKey(cmd, label) {
    const onPress = () => commit(station, { cmd, roll: Number(roll.text) });
    return button(label, { id: cmd, disabled: !/^\d+$/.test(roll.text), onPress });
  }

  dialogs.open({
    title: say("downloads.title"),
    size: "medium",
    body: () => html`
      <div class="column records">
        <div class="row">
          ${key("report", say("downloads.report"))} ${key("export", say("downloads.export"))}
          ${key("backup", say("downloads.backup"))}
        </div>
        <div class="row adding">${roll.render()}${key("dispute", say("downloads.dispute"))}</div>
        <div class="row">
          ${holdKey("hold", say("keeping.hold"))} ${holdKey("release", say("keeping.release"))}
        </div>
        <p id="progress" role="status">${progress.words}</p>
      </div>
    `,
  });
}

/**
 * Gives the words for how it ended.
 * @param {Table} table
 * @param {{record: RecordKind, roll: number | null}} asked
 * @param {(words: string) => void} tell
 */
async function download(table, asked, tell) {
  const key = randomId();
  const language = /** @type {Language} */ (document.documentElement.lang);
  const parts = [];
  let offset = 0;
  tell(say("downloads.making"));
  for (;;) {
    const { file, message } = await table.ask({ cmd: "file", key, offset, language, ...asked });
    if (!file) return message ?? "";
    if (file.size === null) {
      await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
      continue;
    }
    const bytes = Uint8Array.from(atob(file.base64), (character) => character.charCodeAt(0));
    // A browser may keep a blob on its disk, so a backup need not fit in the memory.
    parts.push(new Blob([bytes]));
    offset += bytes.length;
    if (offset >= file.size) {
      save(new Blob(parts, { type: "application/octet-stream" }), file.name);
      return say("downloads.saved", { name: file.name });
    }
    tell(say("downloads.fetching", { share: offset / file.size }));
  }
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
function save(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_BLOB_MS);
}
