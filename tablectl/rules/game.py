"""All that the table knows of any game. Shared code asks these questions, and never which game."""

from abc import abstractmethod
from collections.abc import Mapping
from enum import StrEnum
from typing import ClassVar, Protocol, Self

from tablectl.language.message import Message
from tablectl.rules.commands import Dice, GameCommand, PlayersBet
from tablectl.rules.house import House
from tablectl.rules.results import Area, CommandResult, DrawResult, Outcome, Result, RollResult
from tablectl.rules.showing import ACTIONS, GameView, Signals, Step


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
        return 2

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
    def thrower(self) -> int | None:
        """Whose turn it is, in a game in which the dice pass at every throw."""
        return None

    def is_blank(self, roll: RollResult) -> bool:
        """Whether the roll is one of those that need no confirmation."""
        return roll.outcome in self.unconfirmed_outcomes

    def stakes(self) -> dict[PlayersBet, int]:
        """The keyed bets that lie on areas of the layout."""
        return {}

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
        return Step(ACTIONS[area.result], area=name, label=name, section="", one_roll=False)
