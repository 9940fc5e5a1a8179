// Gives the pages' logic a real catalogue, as the station's server would.

import { readdirSync, readFileSync } from "node:fs";

import { useCatalogue } from "../../tablectl/station/page/logic/language.js";

function writtenIn(language) {
  const folder = new URL(`../../tablectl/language/${language}/`, import.meta.url);
  const sentences = readdirSync(folder).flatMap((file) => {
    const subject = JSON.parse(readFileSync(new URL(file, folder), "utf8"));
    return Object.entries(subject).map(([key, words]) => [file.replace(/json$/, key), words]);
  });
  return Object.fromEntries(sentences);
}

export function speakIn(language) {
  const english = writtenIn("en");
  useCatalogue({ ...english, ...writtenIn(language) });
}
