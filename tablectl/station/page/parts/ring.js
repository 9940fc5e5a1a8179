// Barbudi's ring of seats, with whose throw it is in the middle.

/** @import { BarbudiState } from "../payloads.js" */

import { nextToThrow, ringWords, roleName, roleOf } from "../logic/barbudi.js";
import { die } from "./dice.js";
import { classes, html } from "./html.js";

/** @param {BarbudiState} state */
export function ring(state) {
  const { above, large, below } = ringWords(state);
  return html`
    <section class="ring-box">
      <div class="ring">
        ${state.players.map((player, index) => seat(player, index / state.players.length, state))}
        <div id="thrower" class="thrower">
          <small>${above}</small><b>${large}</b><span>${below}</span>
        </div>
      </div>
    </section>
  `;
}

/**
 * @param {number} player
 * @param {number} turns How far round the ring the seat is, from 0 to 1.
 * @param {BarbudiState} state
 */
function seat(player, turns, state) {
  const role = roleOf(player, state);
  const drawn = state.drawn[player];
  const look = classes({ [role ?? "other"]: true, next: player === nextToThrow(state) });
  return html`
    <div id="seat-${player}" class="seat ${look}" style=${{ "--turn": `${turns}turn` }}>
      <b>${player}</b>
      ${drawn && die(drawn)}
      ${role && html`<small>${roleName(role)}</small>`}
    </div>
  `;
}
