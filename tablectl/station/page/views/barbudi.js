// Barbudi, as its dealer sees it.

/** @import { BarbudiState } from "../payloads.js" */

import { openCover, openDecline, openSideBet, openStake } from "../dialogs/barbudi_bets.js";
import { canMend, openCorrection } from "../dialogs/barbudi_corrections.js";
import { openSameAgain, RoundDialog } from "../dialogs/barbudi_round.js";
import { openSeating } from "../dialogs/players.js";
import { openTabs } from "../dialogs/tabs.js";
import { undoKey } from "../dialogs/undo.js";
import { takesLateBets } from "../logic/barbudi.js";
import { say } from "../logic/language.js";
import { button } from "../parts/controls.js";
import { evidence, wayToCamera } from "../parts/evidence.js";
import { html } from "../parts/html.js";
import { recallKey } from "../parts/recall.js";
import { remakeKey } from "../parts/remake.js";
import { ring } from "../parts/ring.js";
import { roundMoney } from "../parts/round_money.js";
import { throwCard } from "../parts/throw_card.js";
import { ConsoleView } from "./console_view.js";

export class BarbudiDealerView extends ConsoleView {
  /** @param {BarbudiState} state */
  render(state) {
    const shown = this.recall.over(state);
    return html`
      <div class="barbudi">
        ${throwCard(this.station.table, shown, "compact")}
        ${ring(state)}
        ${roundMoney(this.station.table, shown, this.recall)}
        ${evidence(this.station)}
        <div class="wagers">
          ${this.#roundKeys(state)}${this.#keys(state)}${undoKey(this.station, state)}
          ${recallKey(this.recall, state)}${remakeKey(this.station, state)}
          ${wayToCamera(this.station.table)}
        </div>
        ${this.console.render(state)}
      </div>
    `;
  }

  /** @param {BarbudiState} state */
  #roundKeys(state) {
    const station = this.station;
    if (state.phase === "draw") return null;
    return html`
      <div class="row">
        ${button(say("dealer_round.book"), {
          id: "do-book",
          disabled: state.phase !== "betting" || Boolean(state.proposal),
          onPress: () => station.dialogs.open(new RoundDialog(station, state)),
        })}
        ${button(say("dealer_round.same_again"), {
          id: "do-same-again",
          disabled: !state.to_repeat,
          onPress: () => openSameAgain(station, state),
        })}
        ${button(say("dealer_round.tabs"), {
          id: "do-tabs",
          disabled: Object.keys(state.tabs ?? {}).length === 0,
          onPress: () => openTabs(station),
        })}
      </div>
    `;
  }

  /** @param {BarbudiState} state */
  #keys(state) {
    const begun = state.phase !== "betting";
    const closed = begun && !takesLateBets(state);
    const seats = {
      id: "seating",
      label: say("dealer_round.seats"),
      open: openSeating,
      disabled: false,
    };
    const mend = {
      id: "do-mend",
      label: say("dealer_round.mend"),
      open: openCorrection,
      disabled: !canMend(state),
    };
    const bets = [
      { id: "do-stake", label: say("dealer_round.stake"), open: openStake, disabled: closed },
      {
        id: "do-cover",
        label: say("dealer_round.cover"),
        open: openCover,
        disabled: closed || !state.uncovered,
      },
      {
        id: "do-side-bet",
        label: say("dealer_round.side_bet"),
        open: openSideBet,
        disabled: closed,
      },
      { id: "do-decline", label: say("dealer_round.decline"), open: openDecline, disabled: begun },
    ];
    const keys = state.phase === "draw" ? [seats, mend] : [...bets, mend];
    return keys.map(({ id, label, open, disabled }) =>
      button(label, { id, disabled, onPress: () => open(this.station, state) }),
    );
  }
}
