// Plays a film by showing its frames in turn, so that each is seen exactly as it was kept.
for (const film of document.querySelectorAll(".film")) {
  const frames = [...film.querySelectorAll("figure")];
  const slider = film.querySelector("input");
  let timer;

  function show(number) {
    clearTimeout(timer);
    slider.value = number;
    frames.forEach((frame, n) => frame.classList.toggle("shown", n === number));
  }

  function playFrom(number, speed) {
    show(number);
    if (number + 1 < frames.length) {
      const seconds = frames[number].dataset.before - frames[number + 1].dataset.before;
      timer = setTimeout(playFrom, (1000 * seconds) / speed, number + 1, speed);
    }
  }

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  for (const button of film.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      const ended = slider.valueAsNumber === frames.length - 1;
      playFrom(ended ? 0 : slider.valueAsNumber, Number(button.dataset.speed));
    });
  }
  show(0);
}

// The link takes its address from the picture, so that the page holds the frame only once.
for (const frame of document.querySelectorAll(".whole-frame")) {
  frame.querySelector("a").href = frame.querySelector("img").src;
}

document.body.classList.add("scripted");
