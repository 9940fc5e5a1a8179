// Proves that the type check can fail. If the generated types ever loosened, `tsc` would go on
// passing the pages and nobody would notice.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import ts from "typescript";

const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

// Each is tried twice, with FIELD spelt rightly and wrongly.
const CASES = [
  { code: "event.FIELD", right: "settlements", wrong: "setlements" },
  { code: "event.type === 'roll' && event.FIELD", right: "outcome", wrong: "outcom" },
  { code: "event.type === 'FIELD'", right: "no_roll", wrong: "noroll" },
  { code: "table.state.last?.FIELD", right: "voided_dice", wrong: "void_dice" },
  { code: "table.state.last?.settlements?.[0].FIELD", right: "net", wrong: "nett" },
  { code: "table.state.FIELD", right: "to_draw", wrong: "todraw" },
  { code: "table.state.work[0].FIELD", right: "pays", wrong: "pay" },
  { code: "table.layout.zones[0].FIELD", right: "bets", wrong: "bet" },
  { code: "table.known.status?.FIELD", right: "beat", wrong: "beats" },
  { code: "table.ask({ cmd: 'rolls' }).then((r) => r.FIELD)", right: "more", wrong: "mor" },
  { code: "table.send({ cmd: 'no_roll', FIELD: 7 })", right: "proposal", wrong: "propsal" },
  { code: "table.send({ cmd: 'FIELD' })", right: "dice_out", wrong: "diceout" },
];

function moduleWith({ code }, field) {
  return `
    /** @import { Table } from "./link/table.js" */
    /** @import { Event } from "./payloads.js" */
    /** @type {(table: Table, event: Event) => unknown} */
    export const use = (table, event) => ${code.replace("FIELD", field)};
  `;
}

function pathFor(field) {
  return join(ROOT, "tablectl/station/page", `spelt_${field}.js`);
}

/** The modules exist only in memory, but are checked as if they lay among the page's own. */
function programOf(modules) {
  const { config } = ts.readConfigFile(join(ROOT, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => modules.get(path) ?? ts.sys.readFile(path);
  return ts.createProgram([...modules.keys()], options, host);
}

const modules = new Map();
for (const each of CASES) {
  modules.set(pathFor(each.right), moduleWith(each, each.right));
  modules.set(pathFor(each.wrong), moduleWith(each, each.wrong));
}
const program = programOf(modules);

function errorsWith(field) {
  const diagnostics = program.getSemanticDiagnostics(program.getSourceFile(pathFor(field)));
  return diagnostics.map((error) => ts.flattenDiagnosticMessageText(error.messageText, " "));
}

for (const { code, right, wrong } of CASES) {
  test(`${code} takes ${right}, but not ${wrong}`, () => {
    assert.deepEqual(errorsWith(right), []);
    assert.match(errorsWith(wrong).join("\n"), RegExp(`\\b${wrong}\\b`));
  });
}
