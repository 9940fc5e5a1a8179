import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const ROOT = new URL("../../../", import.meta.url);
const VENDOR = new URL("tablectl/station/page/vendor/", ROOT);
// Each copy's package, and the folder in it that has the files.
const ORIGINS = {
  arimo: ["@fontsource/arimo", "files"],
  htm: ["htm", "dist"],
  preact: ["preact", "dist"],
  tinos: ["@fontsource/tinos", "files"],
};

for (const name of readdirSync(VENDOR)) {
  test(`the copy of ${name} is the pinned package's own`, () => {
    const [origin, folder] = ORIGINS[name];
    const copy = new URL(`${name}/`, VENDOR);
    const original = new URL(`node_modules/${origin}/`, ROOT);
    // The files of types are this project's own.
    const files = readdirSync(copy).filter((file) => !file.endsWith(".d.ts"));

    assert.ok(files.includes("LICENSE") && files.length > 1);
    for (const file of files) {
      const published = new URL(file === "LICENSE" ? file : `${folder}/${file}`, original);
      assert.ok(
        readFileSync(new URL(file, copy)).equals(readFileSync(published)),
        `${file} differs`,
      );
    }
  });
}
