// Making elements. Everything that people type goes in as text.

export const $ = (id) => document.getElementById(id);

/** h("li.pay#first", ...children). Children that are false, null or undefined are left out. */
export function h(spec, ...children) {
  const [named, id] = spec.split("#");
  const [tag, ...classes] = named.split(".");
  const made = document.createElement(tag || "div");
  made.className = classes.join(" ");
  if (id) made.id = id;
  made.append(...kept(children));
  return made;
}

const kept = (children) => children.flat(3).filter((child) => child !== false && child != null);

export function button(spec, label, press) {
  const made = h(`button${spec}`, label);
  made.type = "button";
  made.onclick = () => made.ariaDisabled !== "true" && press();
  return made;
}

/** Redraws only when `key` has changed, so that a button is not replaced under a finger. */
export function fill(node, key, make) {
  const text = JSON.stringify(key) ?? "";
  if (node.drawnFrom === text) return;
  node.drawnFrom = text;
  node.replaceChildren(...kept([make()]));
  if (node.classList.contains("fit")) fit(node);
}

const resized = new ResizeObserver((entries) => entries.forEach(({ target }) => fit(target)));

/** A box whose text shrinks until all of it shows, since a dealer cannot scroll. */
export function fitted(spec) {
  const made = h(spec);
  made.classList.add("fit");
  resized.observe(made);
  return made;
}

function fit(box) {
  for (let scale = 100; scale >= 40; scale -= 5) {
    box.style.setProperty("--fit", scale / 100);
    if (box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1) break;
  }
}

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export function die(face) {
  const cells = [...Array(9).keys()].map((n) => h(PIPS[face]?.includes(n) ? "i.pip" : "i"));
  const made = face ? h("span.die", cells) : h("span.die.unknown", "?");
  made.role = "img";
  made.ariaLabel = face || "unknown";
  return made;
}

export function picture(jpeg, alt) {
  return Object.assign(h("img"), { src: `data:image/jpeg;base64,${jpeg}`, alt });
}

export const spaced = (name) => name.replaceAll("_", " ");
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
export const clock = (at) => (at ? new Date(at).toLocaleTimeString([], { hourCycle: "h23" }) : "");
