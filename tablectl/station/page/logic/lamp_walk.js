// A walk along the LEDs, in which someone says what each one lit.

export class LampWalk {
  /** Whether it has lamps that the table has not been told of. */
  hasChanged = false;
  #lamps;

  /**
   * @param {readonly (readonly string[])[]} mapped The lamps that each LED has now.
   * @param {number} lit The LED that is alight. The first is 1.
   */
  constructor(mapped, lit) {
    this.leds = mapped.length;
    this.lit = lit;
    this.#lamps = mapped.map((lamps) => [...lamps]);
  }

  /** @param {number} led */
  lampsOf(led) {
    return this.#lamps[led - 1] ?? [];
  }

  /** @param {readonly string[]} lamps They are what the lit LED shows from now on. */
  assign(lamps) {
    this.#lamps[this.lit - 1] = [...new Set(lamps)];
    this.hasChanged = true;
  }

  /** @param {number} steps */
  move(steps) {
    this.lit = Math.min(this.leds, Math.max(1, this.lit + steps));
  }

  /** Neighbours that show the same lamps are sent as one, so a long strip fits in a command. */
  get runs() {
    /** @type {{lamps: string[], leds: number}[]} */
    const runs = [];
    for (let led = 1; led <= this.leds; led += 1) {
      const lamps = this.lampsOf(led);
      const last = runs.at(-1);
      if (last && last.lamps.join() === lamps.join()) last.leds += 1;
      else runs.push({ lamps, leds: 1 });
    }
    return runs;
  }
}
