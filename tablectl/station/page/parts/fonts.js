// The pages bring their own typefaces, so that text takes the same room on every device.

const FACES = ["400 1em Arimo", "700 1em Arimo", "700 1em Tinos"];

/** Text is fitted to its box as it is drawn, so it must be in the right face from the first. */
export function loadFonts() {
  return Promise.allSettled(FACES.map((face) => document.fonts.load(face)));
}
