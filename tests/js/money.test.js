import assert from "node:assert/strict";
import { test } from "node:test";

import { asTyped, readCents, showMoney } from "../../tablectl/station/page/logic/money.js";
import { TypedAmount, TypedPin } from "../../tablectl/station/page/logic/typing.js";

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

test("a pad ignores a second point, a third decimal and a tenth digit", () => {
  assert.equal(type(new TypedAmount(), "1.1.59").cents, 115);
  assert.equal(type(new TypedAmount(), "1234567891").text, "123456789");
  assert.equal(type(new TypedAmount(), ".5").cents, 50);
});

test("a suggested amount gives way to the first key, but can be edited", () => {
  const amount = new TypedAmount();
  amount.suggest(2400);
  assert.equal(type(amount, "30").cents, 3000);
  amount.suggest(2400);
  amount.backspace();
  assert.equal(type(amount, "5").cents, 2500);
});

test("a PIN needs six digits", () => {
  assert.equal(type(new TypedPin(), "12345.").longEnough, false);
  assert.equal(type(new TypedPin(), "123456").longEnough, true);
});
