import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const ROOT = new URL("../../../", import.meta.url);
const VENDOR = new URL("tablectl/station/page/vendor/", ROOT);

for (const name of readdirSync(VENDOR)) {
  test(`the copy of ${name} is the pinned package's own`, () => {
    const copy = new URL(`${name}/`, VENDOR);
    const original = new URL(`node_modules/${name}/`, ROOT);
    const script = `${name}.module.js`;
    const same = (copied, published) =>
      readFileSync(new URL(copied, copy)).equals(readFileSync(new URL(published, original)));

    assert.deepEqual(readdirSync(copy).sort(), ["LICENSE", `${name}.module.d.ts`, script]);
    assert.ok(same(script, `dist/${script}`), `${script} differs`);
    assert.ok(same("LICENSE", "LICENSE"), "the licence differs");
  });
}
