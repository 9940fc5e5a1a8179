// Turns each topic's JSON Schema into a TypeScript declaration beside it, for `tsc` to check the
// pages against. `make lint` runs it on the folder that `tablectl schema --out` has just written.

import { readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";

import { compile } from "json-schema-to-typescript";

const SUFFIX = ".schema.json";
const OPTIONS = {
  // The schemas leave room for fields that a later version may add. If the types did too, they
  // would take a misspelt field for one of those.
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
  format: false,
};

const folder = process.argv[2];
const files = await readdir(folder);
for (const file of files.filter((name) => name.endsWith(SUFFIX))) {
  const schema = JSON.parse(await readFile(join(folder, file), "utf8"));
  // The title names the root type, which is the only name that payloads.d.ts relies on.
  const declaration = await compile({ ...schema, title: "TopicRoot" }, "TopicRoot", OPTIONS);
  await writeFile(join(folder, `${basename(file, SUFFIX)}.d.ts`), declaration);
}
