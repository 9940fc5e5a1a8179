"""What can be said to the table, whichever game it plays. `play`, MQTT and the keypad share it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

from tablectl.rules.commands import BetName, Cents, GameCommand, Player, Players, Remark, ThrownDice

# The ids of the enrolled dice must fit on one line of the serial protocol.
MOST_ENROLLED = 8

# More kinds of value that a command can hold. `tablectl.wire.checks` has the limits of each.
Seq = Annotated[int, "seq"]
Beat = Annotated[int, "beat"]
Pressed = Annotated[int, "pressed"]
Gain = Annotated[int, "gain"]
Words = Annotated[str, "words"]
Pin = Annotated[str, "pin"]
LanguageCode = Annotated[str, "language code"]
GameName = Annotated[str, "game name"]
RulesText = Annotated[str, "rules text"]
Crew = Annotated[tuple[str, ...], "crew"]
DiceSet = Annotated[str, "dice set"]
DieIds = Annotated[tuple[str, ...], "die ids"]
SecretKey = Annotated[str, "secret key"]
Offset = Annotated[int, "offset"]
Denominations = Annotated[tuple[tuple[int, int], ...], "denominations"]
StepName = Annotated[str, "step name"]
StepValues = Annotated[Mapping[str, object], "step values"]


class Cause(StrEnum):
    """Why a throw does not count. Reports go by this, and never by the words of a reason."""

    SHORT = "short"
    OFF_TABLE = "off_table"
    COCKED = "cocked"
    OTHER = "other"


class CountKind(StrEnum):
    OPENING = "opening"
    FILL = "fill"
    CREDIT = "credit"
    DROP = "drop"
    CLOSING = "closing"


class RecordKind(StrEnum):
    """The records that a station can fetch as a file."""

    REPORT = "report"
    DISPUTE = "dispute"
    EXPORT = "export"
    BACKUP = "backup"


@dataclass(frozen=True)
class Roll:
    """Keys in a roll. It answers the `proposal` that it names, or else all that wait."""

    dice: ThrownDice
    proposal: Seq | None = None
    thrower: Player | None = None
    cmd: Literal["roll"] = "roll"


@dataclass(frozen=True)
class NoRoll:
    """Answers throws as `roll` does, but the game does not move. It takes back an open blank."""

    reason: Remark = ""
    proposal: Seq | None = None
    cause: Cause | None = None
    cmd: Literal["no_roll"] = "no_roll"


@dataclass(frozen=True)
class Confirm:
    """Accepts the sure reading whose `seq` this is."""

    proposal: Seq
    thrower: Player | None = None
    cmd: Literal["confirm"] = "confirm"


@dataclass(frozen=True)
class DiceOut:
    """Says that the dice have gone to the shooter."""

    cmd: Literal["dice_out"] = "dice_out"


@dataclass(frozen=True)
class Void:
    """Takes back the latest roll that stands. If it names a `roll`, that must be the one."""

    reason: Remark = ""
    roll: Seq | None = None
    cause: Cause | None = None
    cmd: Literal["void"] = "void"


@dataclass(frozen=True)
class Correct:
    """Voids the latest roll and puts another in its place, as one step."""

    dice: ThrownDice
    reason: Remark = ""
    roll: Seq | None = None
    thrower: Player | None = None
    cause: Cause | None = None
    cmd: Literal["correct"] = "correct"


@dataclass(frozen=True)
class Amend:
    """Replaces an older roll, or with `no_roll` strikes it out, and plays what followed again."""

    roll: Seq
    dice: ThrownDice | None = None
    no_roll: bool = False
    reason: Remark = ""
    thrower: Player | None = None
    cause: Cause | None = None
    cmd: Literal["amend"] = "amend"


@dataclass(frozen=True)
class Undo:
    """Takes back the command whose `seq` is `move`, or else the latest, if no throw followed.

    Later commands that rested on it go too. A stop at half has been paid, and takes a `correct`.
    """

    move: Seq | None = None
    reason: Remark = ""
    cmd: Literal["undo"] = "undo"


@dataclass(frozen=True)
class AddNote:
    """Adds a supervisor's note to the record."""

    text: Words
    roll: Seq | None = None
    cmd: Literal["note"] = "note"


@dataclass(frozen=True)
class Adjust:
    """Pays a player a sum by hand, or takes one if `net` is negative. No void undoes it."""

    player: Player
    net: Gain
    reason: Words
    roll: Seq | None = None
    cmd: Literal["adjust"] = "adjust"


@dataclass(frozen=True)
class Hold:
    """Keeps a roll's picture and film until they are released."""

    roll: Seq
    reason: Remark = ""
    cmd: Literal["hold"] = "hold"


@dataclass(frozen=True)
class Release:
    """Lets a roll's picture and film go in their turn, whatever it was that held them."""

    roll: Seq
    reason: Remark = ""
    cmd: Literal["release"] = "release"


@dataclass(frozen=True)
class Change:
    """Changes the game or the house rules. `rules` is a preset's name, or a rules file's text."""

    game: GameName | None = None
    rules: RulesText | None = None
    reason: Remark = ""
    cmd: Literal["change"] = "change"


@dataclass(frozen=True)
class SetLimits:
    """Sets either or both of the game's limits. Bets that are up stand, and no void undoes it."""

    minimum: Cents | None = None
    maximum: Cents | None = None
    # Those who are seated keep the minimum that they had, until they leave.
    keep_seated: bool = False
    cmd: Literal["limits"] = "limits"


@dataclass(frozen=True)
class Count:
    """Records a count of chips or cash, as an `amount` or by its `denominations`."""

    kind: CountKind
    amount: Cents | None = None
    # Each is the value of a chip or a note, and how many there are.
    denominations: Denominations = ()
    # This count takes the place of the one with that `seq`.
    mends: Seq | None = None
    reason: Remark = ""
    cmd: Literal["count"] = "count"


@dataclass(frozen=True)
class SettleUp:
    """Clears these players' tabs, or everyone's. Its event says who pays whom."""

    players: Players = ()
    cmd: Literal["settle_up"] = "settle_up"


@dataclass(frozen=True)
class ChangeCrew:
    """Names the crew from now on, within the open session."""

    crew: Crew
    cmd: Literal["change_crew"] = "change_crew"


@dataclass(frozen=True)
class Enrol:
    """Adds or removes electronic dice, by their ids. At most 8 may be enrolled."""

    add: DieIds = ()
    remove: DieIds = ()
    reason: Remark = ""
    cmd: Literal["enrol"] = "enrol"


@dataclass(frozen=True)
class OpenSession:
    """Opens a session, and names its crew."""

    crew: Crew
    dice_set: DiceSet | None = None
    cmd: Literal["open_session"] = "open_session"


@dataclass(frozen=True)
class CloseSession:
    """Closes the open session."""

    reason: Remark = ""
    cmd: Literal["close_session"] = "close_session"


@dataclass(frozen=True)
class ChangeDice:
    """Records a change of dice. The set's number is kept in capitals."""

    dice_set: DiceSet
    reason: Remark = ""
    cmd: Literal["change_dice"] = "change_dice"


@dataclass(frozen=True)
class OpenSetUp:
    """Closes the table, so that whoever has this random `key` can set it up."""

    key: SecretKey = field(repr=False)
    cmd: Literal["open_setup"] = "open_setup"


@dataclass(frozen=True)
class SetUpStep:
    """One step of the set-up page, with the `key` that opened it.

    The step `close` opens the table again. The other steps, and the reply's `setup`, are for that
    page alone and may change.
    """

    key: SecretKey = field(repr=False)
    step: StepName
    # These may hold a PIN or a password.
    values: StepValues | None = field(default=None, repr=False)
    cmd: Literal["setup"] = "setup"


@dataclass(frozen=True)
class AskFile:
    """The reply's `file` has up to 200,000 bytes of a record, from `offset` on.

    Its `size` is null until it has been made, so ask again with the same random `key`. A report
    is in the `language`, or else in English.
    """

    key: SecretKey
    record: RecordKind
    roll: Seq | None = None
    offset: Offset = 0
    language: LanguageCode | None = None
    cmd: Literal["file"] = "file"


@dataclass(frozen=True)
class AskPayout:
    """The reply's `payout` says what this stake would be paid."""

    bet: BetName
    amount: Cents
    cmd: Literal["payout"] = "payout"


@dataclass(frozen=True)
class AskEvents:
    """The reply's `events` are up to 100 that follow this `seq`."""

    after: Seq
    cmd: Literal["events"] = "events"


@dataclass(frozen=True)
class AskRolls:
    """The reply's `rolls` are the session's latest rolls, corrections and notes, newest first.

    Its `more` is the `before` that fetches the next ones, or null.
    """

    before: Seq | None = None
    cmd: Literal["rolls"] = "rolls"


@dataclass(frozen=True)
class AskPicture:
    """The reply has the `picture` that one of the listed `rolls` names."""

    seq: Seq
    cmd: Literal["picture"] = "picture"


@dataclass(frozen=True)
class AskRecall:
    """The reply's `recalled` has the latest work that the dealers were given before this `seq`."""

    before: Seq | None = None
    cmd: Literal["recall"] = "recall"


ThrowCommand = Roll | NoRoll | Confirm | DiceOut
SupervisedCommand = Void | Correct | Amend | AddNote | Adjust | Hold | Release | Change | OpenSetUp
HousekeepingCommand = Enrol | OpenSession | CloseSession | ChangeDice | ChangeCrew
MoneyCommand = SetLimits | Count | SettleUp
# A command makes one event, or is refused. A question changes nothing.
Command = (
    ThrowCommand
    | SupervisedCommand
    | HousekeepingCommand
    | MoneyCommand
    | GameCommand
    | Undo
    | SetUpStep
)
Question = AskPayout | AskEvents | AskRolls | AskPicture | AskRecall | AskFile


@dataclass(frozen=True)
class Envelope:
    """What any command may say besides its own fields."""

    # This is the `seq` of the state that the sender saw. The command is `stale` if that no longer
    # holds.
    seen: Seq | None = None
    # Several screens may share a station's name, and this tells them apart.
    screen: SecretKey | None = None
    # This is from the last status that the sender heard. The command is refused if that beat is
    # old, or is from before a restart.
    beat: Beat | None = None
    # This is when a person began to key it: the last `beat`, plus the milliseconds since that was
    # heard. It marks the command as a person's press.
    pressed: Pressed | None = None
    # This is the `seq` in a refusal's `answered`. It says that this is a new throw, and not that
    # one.
    follows: Seq | None = None
    # This bet was down in time, and gets past `no_more_bets` or Barbudi's blanks. It needs a PIN.
    late: bool = False
    # Nothing is recorded, and the reply's `preview` has the `event` and `state` that would follow.
    preview: bool = False
    # This is a supervisor's PIN.
    pin: Pin | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Request:
    command: Command | Question
    envelope: Envelope = Envelope()
