import assert from "node:assert/strict";
import { test } from "node:test";

import { Announcer } from "../../tablectl/station/page/logic/announcer.js";
import { betLabel } from "../../tablectl/station/page/logic/bet_labels.js";
import { IN_CREWS_WORDS } from "../../tablectl/station/page/logic/crews_words.js";
import { knows, say } from "../../tablectl/station/page/logic/language.js";
import { asTyped, showMoney, showTyped } from "../../tablectl/station/page/logic/money.js";
import { translateNews, worded } from "../../tablectl/station/page/logic/translation.js";
import { speakIn } from "./languages.js";

function withPlainSpaces(text) {
  return text.replace(/\s/g, " ");
}

test("money is shown and typed as the locale writes it", () => {
  const written = ["en", "it", "fr"].map((language) => {
    speakIn(language);
    return withPlainSpaces(`${showMoney(1234550, "€")} | ${showTyped(asTyped(1250), "CHF ")}`);
  });
  assert.deepEqual(written, [
    "€12,345.50 | CHF 12.50",
    "12.345,50 € | 12,50 CHF",
    "12 345,50 € | 12,50 CHF",
  ]);
});

test("a blank takes the formats that the controller's do, and its value stays text", () => {
  speakIn("en");
  const biased = { faces: [1, 6], share: 0.434, seen: 1200, fair: 1 / 3 };
  assert.equal(
    say("throws.dice_look_biased", biased),
    "1 and 6 showed on 43% of 1200 dice, not 33%",
  );
  assert.equal(say("doubts.some_time_ago", { doubt: "{{$&}}", seconds: 3.6 }), "{{$&}} (4 s ago)");
  assert.match(say("refusals.not_an_object"), /as \{"cmd":"roll","dice":\[3,4\]\}\.$/);
});

test("a built-in label is translated, and a house's own is not", () => {
  speakIn("it");
  const bets = {
    place_6: { label: "Place 6", code: "bets.place" },
    hop_1_3: { label: "Hop 1-3", code: "bets.hop" },
    place_8: { label: "Lucky 8" },
    two: { label: "Field" },
    fire: { label: "Eleven" },
  };
  const labels = [...Object.keys(bets), "any_seven"].map((bet) => betLabel(bet, { bets }));
  assert.deepEqual(labels, ["Piazzato 6", "Hop 1-3", "Lucky 8", "Field", "Eleven", "Ogni sette"]);
});

test("a standard call is translated, and a house's own is not", () => {
  speakIn("fr");
  const call = "Five, mark the five";
  const heard = (call_code) => translateNews({ state: { last: { call }, call_code } }, {}).state;
  assert.equal(heard("calls.come_out_5").last.call, "Cinq, le point est cinq");
  assert.equal(heard(undefined).last.call, call);
});

test("a bet in a refusal is called by its label on this screen", () => {
  speakIn("it");
  const layout = { bets: { place_6: { label: "Place 6", code: "bets.place" } } };
  const wording = { code: "craps.always_works", values: { bet: "Place 6", bet_name: "place_6" } };
  assert.match(worded(wording, "English", { layout }), /Piazzato 6/);
});

test("a pay is translated, and still finds its ladder", () => {
  speakIn("fr");
  const bet = { label: "Any craps", number: null, ladders: { "8.5 for 1": ["rungs"] } };
  const news = {
    state: { work: [{ pays: "8.5 for 1" }, { pays: "7:6" }] },
    layout: { bets: { any_craps: bet }, zones: [], cut: "2.5%" },
  };
  const { state, layout } = translateNews(news, {});
  assert.deepEqual(state.work, [{ pays: "8,5 pour 1" }, { pays: "7:6" }]);
  assert.deepEqual(layout.bets.any_craps.ladders, { "8,5 pour 1": ["rungs"] });
  assert.equal(layout.cut, "2,5%");
});

test("a wording is said whole, or else the English is shown", () => {
  speakIn("it");
  const cocked = { code: "doubts.cocked", values: {} };
  const unsure = (doubt) => ({ code: "doubts.source_unsure", values: { source: "camera", doubt } });
  const said = worded(unsure(cocked), "English");
  assert.equal(said, "telecamera: lettura incerta (un dado sembra in bilico)");
  assert.equal(worded(unsure({ code: "doubts.from_a_later_version" }), "English"), "English");
  assert.equal(worded({ code: "doubts.die_cocked", values: {} }, "English"), "English");
  assert.equal(worded(undefined, "English"), "English");
});

test("the crew is told what a programmer's sentence or the system's English means", () => {
  speakIn("it");
  const wording = { code: "barbudi.choice_comes_first", values: {} };
  const verbatim = { code: "common.verbatim", values: { text: "disk I/O error" } };
  const news = {
    trouble: "lost the broker at 127.0.0.1:1883",
    status: { devices: { journal: { detail: "disk I/O error", wording: verbatim } } },
    replies: [{ message: "send second_shot", wording }],
  };
  const { trouble, status, replies } = translateNews(news, {});
  assert.equal(trouble, "nessun contatto con la rete del tavolo");
  assert.match(status.devices.journal.detail, /^il registro è guasto/);
  assert.match(replies[0].message, /^Prima i giocatori devono scegliere/);
  assert.ok(Object.values(IN_CREWS_WORDS).every((code) => knows(code)));
  speakIn("en");
  assert.equal(translateNews(news, {}).trouble, news.trouble);
});

test("each new roll is called once, and none from before a page was live", () => {
  speakIn("en");
  const announcer = new Announcer();
  const after = (seq, type, now = seq) => ({ seq: now, last: { seq, type, call: `call ${seq}` } });
  const states = [
    after(1, "roll"),
    after(2, "roll"),
    after(2, "roll", 3),
    after(4, "correct"),
    after(5, "no_roll"),
    null,
    after(6, "roll"),
  ];
  const calls = states.map((state) => announcer.follow(state));
  assert.deepEqual(calls, [null, "call 2", null, "Correction. call 4", "No roll", null, null]);
});
