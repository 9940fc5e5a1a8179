import assert from "node:assert/strict";
import { test } from "node:test";

import { asTyped, readCents, showMoney } from "../../tablectl/station/page/logic/money.js";
import { TypedAmount, TypedPin } from "../../tablectl/station/page/logic/typing.js";
import { speakIn } from "./languages.js";

function type(typing, keys) {
  for (const key of keys) typing.type(key);
  return typing;
}

test("money has its thousands marked, and cents only when there are some", () => {
  const shown = [0, 5, 1200, -1250, 123456789].map((cents) => showMoney(cents, "€"));
  assert.deepEqual(shown, ["€0", "€0.05", "€12", "€12.50", "€1,234,567.89"]);
});

test("every amount is read back as it was written", () => {
  for (let cents = 0; cents < 20000; cents += 1) assert.equal(readCents(asTyped(cents)), cents);
});

test("a point and a comma are read as whoever typed them meant, or not at all", () => {
  const read = {
    en: { "1,000": 100000, "1,250.50": 125050, "12,50": 1250, ".5": 50, "1.000": null },
    it: { "1.000": 100000, "1.250,50": 125050, "12.50": 1250, "1.000.000": 1e8, "1,000": null },
    fr: { "1.000": 100000, "12,5": 1250, "0.500": null, "1.00.0": null, 1234567891: null },
  };
  for (const [language, amounts] of Object.entries(read)) {
    speakIn(language);
    for (const [keys, cents] of Object.entries(amounts)) {
      const typed = type(new TypedAmount(), keys);
      assert.deepEqual([typed.text, typed.cents, typed.isAnAmount], [keys, cents ?? 0, !!cents]);
    }
  }
  speakIn("en");
});

test("a suggestion does not replace what was typed", () => {
  const amount = new TypedAmount();
  amount.suggest(1000);
  amount.suggest(2400);
  assert.equal(amount.cents, 2400);
  type(amount, "125").suggest(600);
  assert.equal(amount.cents, 12500);
});

test("a suggested amount gives way to the first key, but can be edited", () => {
  const amount = new TypedAmount();
  amount.suggest(2400);
  assert.equal(type(amount, "30").cents, 3000);
  const edited = new TypedAmount();
  edited.suggest(2400);
  edited.backspace();
  assert.equal(type(edited, "5").cents, 2500);
});

test("a PIN needs six digits", () => {
  assert.equal(type(new TypedPin(), "12345.").longEnough, false);
  assert.equal(type(new TypedPin(), "123456").longEnough, true);
});
