"""All that the table knows of any game. Shared code asks these questions, and never which game."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from enum import StrEnum
from fractions import Fraction
from typing import ClassVar, Protocol, Self

from tablectl.language.message import Message
from tablectl.rules.commands import Dice, GameCommand, PlayersBet
from tablectl.rules.house import House
from tablectl.rules.money import to_one
from tablectl.rules.payout import Payout
from tablectl.rules.refusal import Reason, Refusal
from tablectl.rules.results import Area, CommandResult, DrawResult, Outcome, Result, RollResult
from tablectl.rules.showing import ACTIONS, GameView, Progress, Signals, Step


class Unfinished(StrEnum):
    """Why this is a bad moment to close a session, or to change the game."""

    POINT_IS_ON = "point_is_on"
    ROUND_UNDER_WAY = "round_under_way"
    BETS_ARE_UP = "bets_are_up"
    THROW_WAITS = "throw_waits"


class Game(Protocol):
    """A game as it stands at one moment: a frozen dataclass, which the journal can store.

    A game inherits from this class, and need only write the abstract methods.
    """

    # This is the game's name in a sentence.
    title: ClassVar[str]
    # This is the heading, in a report, for what the house gains.
    takings: ClassVar[Message] = Message("common.house_result")
    commands: ClassVar[tuple[type[GameCommand], ...]]
    # These are the names of its lamps, other than those of the seats and the bets.
    lamps: ClassVar[tuple[str, ...]] = ()
    # Each of these bets has an area on the layout, and a lamp of the same name.
    bets: ClassVar[tuple[str, ...]] = ()
    dice_in_a_roll: ClassVar[int] = 2
    # A sure reading with one of these outcomes stands without the crew's confirmation.
    unconfirmed_outcomes: ClassVar[frozenset[Outcome]] = frozenset()
    # If so, a camera disregards dice that do not fly in from the shooter's end.
    thrown_from_far_end: ClassVar[bool] = False
    # Unless the house says otherwise, answers this close together are taken to be for one throw.
    same_throw_s: ClassVar[float] = 6.0
    # If not, the players bet against each other, and the house has only its cut.
    house_banks: ClassVar[bool] = True

    @classmethod
    @abstractmethod
    def opening(cls, seats: tuple[int, ...]) -> Self:
        """A new game for these players."""

    @classmethod
    def bet_labels(cls, house: House) -> Mapping[str, str]:
        """What each of its bets is called at this house."""
        return {bet: bet.replace("_", " ").capitalize() for bet in cls.bets}

    @classmethod
    def payout(cls, house: House, bet: str, stake: int) -> Payout:
        """What a stake on one of its bets would be paid. Raises `Refusal` if it cannot say."""
        raise Refusal(Reason.UNKNOWN_BET, Message("refusals.no_pay_table", game=cls.title))

    @classmethod
    def bets_without_edge(cls, house: House) -> Mapping[str, Fraction]:
        """The bets on which this house would not gain, with their edges."""
        return {}

    @classmethod
    def limits(cls, house: House) -> tuple[int | None, int | None]:
        """The table's minimum and maximum for this game, where the house has set them."""
        return None, None

    @classmethod
    def with_limits(cls, house: House, minimum: int | None, maximum: int | None) -> House:
        """The house with other `limits`. Raises `Refusal` if the game has none."""
        raise Refusal(Reason.NOT_NOW, Message("refusals.no_limits", game=cls.title))

    @classmethod
    def progress_lamps(cls, house: House) -> Iterable[str]:
        """The names of all the lamps that can show its `progress`."""
        return ()

    @property
    @abstractmethod
    def name(self) -> str:
        """The name under which `rules.games` lists it."""

    @property
    @abstractmethod
    def seats(self) -> tuple[int, ...]:
        """The positions that are occupied."""

    @property
    def dice_wanted(self) -> int:
        """How many dice the next throw has."""
        return self.dice_in_a_roll

    @property
    def next_to_draw(self) -> int | None:
        """The player whose single die is awaited, during a draw."""
        return None

    @property
    def draw(self) -> Mapping[int, int]:
        """During a draw, the die of each player who is in it. It is 0 until it is thrown."""
        return {}

    @property
    def takes_bets(self) -> bool:
        return True

    @property
    def awaits_choice(self) -> bool:
        """Whether the players must say if they take a second shot."""
        return False

    @property
    def sides(self) -> tuple[int | None, ...]:
        """The players on whom every bet depends. Once they change, no bet means what it did."""
        return ()

    @property
    def shooter(self) -> int | None:
        return None

    @property
    def thrower(self) -> int | None:
        """Whose turn it is, in a game in which the dice pass at every throw."""
        return None

    def is_blank(self, roll: RollResult) -> bool:
        """Whether the roll is one of those that need no confirmation."""
        return roll.outcome in self.unconfirmed_outcomes

    def stakes(self) -> dict[PlayersBet, int]:
        """The keyed bets that lie on areas of the layout."""
        return {}

    def bets_off(self, house: House) -> Mapping[int, tuple[str, ...]]:
        """Each player's keyed bets that will not work on the next roll, if he has any."""
        return {}

    def progress(self, house: House) -> Mapping[str, Progress]:
        """How far each offered bet that lasts a run of rolls has come."""
        return {}

    def players_who_bet(self, command: GameCommand) -> tuple[int, ...]:
        """The players whose bet this command makes or changes."""
        return (command.concerns.player,) if command.concerns else ()

    def bets_of_the_round(self) -> list[GameCommand]:
        """The commands that would make this round's bets again, in a game that has rounds."""
        return []

    def hand_ended_by(self, roll: RollResult) -> int | None:
        """How many rolls the shooter's hand had, if this one ends it."""
        return None

    def same_bets(self, roll: RollResult, player: int) -> list[GameCommand]:
        """The commands that would put up again what this roll brought down."""
        return []

    def full_odds(self, house: House, player: int) -> list[GameCommand]:
        """The commands that would raise each of a player's odds to its cap."""
        return []

    @abstractmethod
    def roll(self, house: House, dice: Dice) -> RollResult:
        """What these dice would do. Raises `Refusal` if no throw is due."""

    @abstractmethod
    def decide(self, house: House, command: GameCommand) -> CommandResult | DrawResult:
        """What one of the game's own `commands` would do. Raises `Refusal` if it is not allowed."""

    @abstractmethod
    def after(self, result: Result) -> Self:
        """The game once a result stands. This only copies from the result, and applies no rule."""

    def check_dice_may_go_out(self, house: House) -> None:
        """Raises `Refusal` if the house wants something put right before the next throw."""
        return

    def unfinished(self) -> dict[Unfinished, Message]:
        """Whatever is at stake, with the most important first."""
        return {}

    def can_go_on_under(self, house: House) -> bool:
        """Whether play with no bet up could go on from here under other rules."""
        return True

    @abstractmethod
    def view(self) -> GameView:
        """What displays are told."""

    @abstractmethod
    def describe(self) -> Message:
        """How play stands, for the record of a disputed roll."""

    def layout_signals(self, latest: Result | None) -> Signals:
        """The lamps on the layout. `latest` is the result that the dealers are still working on."""
        return {}

    def seat_signals(self) -> Signals:
        """The lamps that show whose turn it is."""
        return {}

    def winner_signals(self, dice: Dice) -> Signals:
        """The lamps that show who would win, while these dice wait to be confirmed."""
        return {}

    def step(self, house: House, name: str, area: Area) -> Step:
        """The dealer's work on one of a roll's `areas`."""
        label = self.bet_labels(house).get(name, name)
        pays = to_one(area.pays) if area.pays else None
        return Step(ACTIONS[area.result], name, label, section="", one_roll=False, pays=pays)
