// How long a page waits before it gives up on something, in milliseconds. They are gathered in one
// object so that a test which is not about time can lengthen them, and pass on a slow machine.

export const DEADLINES = {
  // The table sends its status every second, so this allows for one that goes missing.
  status: 2400,
  // A network that drops packets may never close the socket, so a silent one is replaced.
  silence: 6000,
  connecting: 3000,
  // The controller refuses a command 4 s after the beat that it quotes.
  reply: 4500,
  secondDie: 8000,
  // Two digits that are further apart than this may well be from two different throws.
  oneRoll: 2000,
  secondAnswer: 10000,
  cameraFrame: 2000,
  notice: 6000,
  // A page that takes longer than this to come back has been away, and not just reloaded.
  reload: 15000,
};

// How quick people are, in milliseconds. A test that presses faster than anyone can sets them to 0.
export const REFLEXES = {
  // This is the usual setting for a mouse's double click. A finger's double tap is quicker.
  doubleTap: 500,
  // Nobody reads a screen that has changed, and presses because of it, in less than this.
  glance: 400,
};
