// The dealer's console: confirm, keypad, no roll and dice out.

import { $, die, drawDevices, drawLamps, drawState } from "./draw.js";
import { Relay } from "./relay.js";

const NOTICE_MS = 6000;
const HALF_KEYED_MS = 8000;
const NEW_THROW_MS = 400; // a press this soon after a throw appears was meant for the one before
const CAMERA_MS = 2000;

const relay = new Relay(refresh);
let keyed = null; // the first die, and the throw that it answers
let notice = null;
let asked = { seq: null, at: 0 };
let pictureAt = -Infinity;

function refresh(news = {}) {
  const { state, status, picture } = relay.known;
  const now = performance.now();
  if (news.station) document.title = $("title").textContent = `${news.station.table} · ${news.station.name}`;
  if (news.state) drawState(state);
  if (news.status) drawDevices(status.devices ?? {});
  if (news.lamps) drawLamps(news.lamps);
  if (news.camera) [$("camera").src, pictureAt] = [`data:image/jpeg;base64,${news.camera.jpeg}`, now];
  if (news.picture?.jpeg) $("picture").src = `data:image/jpeg;base64,${news.picture.jpeg}`;
  $("picture").hidden = !(picture?.jpeg && picture.seq === state?.proposal?.seq);
  $("view").hidden = !$("camera").src || !$("picture").hidden;
  $("camera").style.visibility = now - pictureAt > CAMERA_MS ? "hidden" : "";

  if (state?.proposal?.seq !== asked.seq) asked = { seq: state?.proposal?.seq, at: now };
  if (keyed && (relay.stale || now > keyed.until || keyed.standing !== state.standing)) keyed = null;
  drawAlert(status, now);
  drawConsole(state, now);
}

function drawAlert(status, now) {
  const faults = Object.entries(status?.devices ?? {}).filter(([, device]) => !device.ok);
  const trouble = faults.map(([name, device]) => `${name}: ${device.detail}`).join(" · ");
  const text = relay.stale ? `STALE: ${relay.stale}` : notice?.until > now ? notice.text : trouble;
  if ($("alert").textContent !== text) $("alert").textContent = text;
  $("alert").hidden = !text;
  document.body.classList.toggle("stale", Boolean(relay.stale));
}

function drawConsole(state, now) {
  const fresh = Boolean(asked.seq) && now - asked.at < NEW_THROW_MS;
  const drawer = state?.to_draw?.[0];
  $("console").disabled = Boolean(relay.stale) || relay.busy;
  $("confirm").disabled = state?.proposal?.status !== "ok" || fresh;
  $("no-roll").disabled = fresh;
  $("choice").hidden = state?.phase !== "choice";
  $("clear").disabled = !keyed;
  $("prompt").textContent = keyed ? `${keyed.face} and … key the second die` : drawer ? `Key player ${drawer}'s draw` : "Key a roll: press each die";
  [...$("keypad").children].forEach((key, index) => key.classList.toggle("chosen", keyed?.face === index + 1));
}

async function send(command) {
  keyed = notice = null;
  const sending = relay.send(command);
  refresh();
  const reply = await sending;
  if (!reply?.ok) {
    const text = reply?.message ?? "The table did not answer. Check the last roll before you try again.";
    notice = { text, until: performance.now() + NOTICE_MS };
  }
  refresh();
}

function press(face) {
  const { to_draw, proposal, standing } = relay.known.state;
  if (to_draw?.length) return send({ cmd: "draw", player: to_draw[0], die: face });
  if (keyed) return send({ cmd: "roll", dice: [keyed.face, face], proposal: keyed.proposal });
  keyed = { face, standing, proposal: proposal?.seq, until: performance.now() + HALF_KEYED_MS };
  refresh();
}

for (let face = 1; face <= 6; face++) {
  const key = document.createElement("button");
  key.id = `key-${face}`;
  key.append(die(face));
  key.onclick = () => press(face);
  $("keypad").append(key);
}
$("confirm").onclick = () => send({ cmd: "confirm", proposal: asked.seq });
$("no-roll").onclick = () => send({ cmd: "no_roll", proposal: asked.seq });
$("dice-out").onclick = () => send({ cmd: "dice_out" });
$("stop").onclick = () => send({ cmd: "second_shot", agreed: false });
$("go-on").onclick = () => send({ cmd: "second_shot", agreed: true });
$("clear").onclick = () => {
  keyed = null;
  refresh();
};

const SHORTCUTS = { Enter: "confirm", 0: "no-roll", "+": "dice-out", Escape: "clear", Backspace: "clear" };
addEventListener("keydown", (event) => {
  const button = $(SHORTCUTS[event.key] ?? `key-${event.key}`);
  if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});
