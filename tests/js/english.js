// Importing this gives the pages' logic the English catalogue, as a station does.

import { readdirSync, readFileSync } from "node:fs";

import { useCatalogue } from "../../tablectl/station/page/logic/language.js";

const FOLDER = new URL("../../tablectl/language/en/", import.meta.url);

const catalogue = {};
for (const file of readdirSync(FOLDER)) {
  const sentences = JSON.parse(readFileSync(new URL(file, FOLDER), "utf8"));
  for (const [key, sentence] of Object.entries(sentences)) {
    catalogue[`${file.replace(/\.json$/, "")}.${key}`] = sentence;
  }
}
useCatalogue(catalogue);
