// The script of a dispute packet. It plays a film by showing its frames in turn, so that each is
// seen exactly as it was kept. It is copied whole into the packet, and so can import nothing.

/** @param {Element} film */
function makePlayable(film) {
  const frames = [...film.querySelectorAll("figure")];
  const slider = /** @type {HTMLInputElement} */ (film.querySelector("input"));
  const lastFrame = frames.length - 1;
  let timer = 0;

  /** @param {number} number */
  function show(number) {
    clearTimeout(timer);
    slider.valueAsNumber = number;
    frames.forEach((frame, index) => frame.classList.toggle("shown", index === number));
  }

  /** @param {number} number */
  function secondsBeforeEnd(number) {
    return Number(frames[number].dataset.before);
  }

  /**
   * @param {number} number
   * @param {number} speed
   */
  function playFrom(number, speed) {
    show(number);
    if (number < lastFrame) {
      const seconds = secondsBeforeEnd(number) - secondsBeforeEnd(number + 1);
      timer = setTimeout(() => playFrom(number + 1, speed), (1000 * seconds) / speed);
    }
  }

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  for (const button of film.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      const ended = slider.valueAsNumber === lastFrame;
      playFrom(ended ? 0 : slider.valueAsNumber, Number(button.dataset.speed));
    });
  }
  show(0);
}

/**
 * The link takes its address from the picture, so that the page holds the frame only once.
 * @param {Element} frame
 */
function linkToPicture(frame) {
  const link = /** @type {HTMLAnchorElement} */ (frame.querySelector("a"));
  const picture = /** @type {HTMLImageElement} */ (frame.querySelector("img"));
  link.href = picture.src;
}

document.querySelectorAll(".film").forEach(makePlayable);
document.querySelectorAll(".whole-frame").forEach(linkToPicture);
document.body.classList.add("scripted");
