import assert from "node:assert/strict";
import { test } from "node:test";

import { Question } from "../../tablectl/station/page/logic/question.js";
import { settle } from "./samples.js";

function slowTable() {
  const answers = [];
  return { stale: null, answers, ask: () => new Promise((resolve) => answers.push(resolve)) };
}

test("a late answer to an earlier question is never shown", async () => {
  const table = slowTable();
  const question = new Question(table);
  for (const amount of [2, 25, 25]) question.ask({ amount });
  assert.equal(table.answers.length, 2);
  table.answers[1]({ state: {}, to: 25 });
  table.answers[0]({ state: {}, to: 2 });
  await settle();
  assert.equal(question.reply.to, 25);
  question.ask({ amount: 250 });
  assert.equal(question.reply, null);
});

test("a question that the table did not hear is asked again once it is live", async () => {
  const table = slowTable();
  const question = new Question(table);
  question.ask({ amount: 2 });
  table.answers[0]({ ok: false });
  await settle();
  table.stale = "no word from the table";
  question.ask({ amount: 2 });
  assert.equal(table.answers.length, 1);
  table.stale = null;
  question.ask({ amount: 2 });
  assert.equal(table.answers.length, 2);
});
