"""What can be said to the table, whichever game it plays. `play`, MQTT and the keypad share it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

from tablectl.rules.commands import BetName, Cents, GameCommand, Player, Remark, TwoDice

# The ids of the enrolled dice must fit on one line of the serial protocol.
MOST_ENROLLED = 8

# More kinds of value that a command can hold. `tablectl.wire.checks` has the limits of each.
Seq = Annotated[int, "seq"]
Beat = Annotated[int, "beat"]
Pressed = Annotated[int, "pressed"]
Gain = Annotated[int, "gain"]
Words = Annotated[str, "words"]
Pin = Annotated[str, "pin"]
GameName = Annotated[str, "game name"]
RulesText = Annotated[str, "rules text"]
Crew = Annotated[tuple[str, ...], "crew"]
DiceSet = Annotated[str, "dice set"]
DieIds = Annotated[tuple[str, ...], "die ids"]
SecretKey = Annotated[str, "secret key"]
Offset = Annotated[int, "offset"]
StepName = Annotated[str, "step name"]
StepValues = Annotated[Mapping[str, object], "step values"]


class Cause(StrEnum):
    """Why a throw does not count. Reports go by this, and never by the words of a reason."""

    SHORT = "short"
    OFF_TABLE = "off_table"
    COCKED = "cocked"
    OTHER = "other"


class RecordKind(StrEnum):
    """The records that a station can fetch as a file."""

    REPORT = "report"
    DISPUTE = "dispute"
    EXPORT = "export"
    BACKUP = "backup"


@dataclass(frozen=True)
class Roll:
    """The crew keys in a roll. It answers the proposal that it names, or else all that wait."""

    dice: TwoDice
    proposal: Seq | None = None
    thrower: Player | None = None
    cmd: Literal["roll"] = "roll"


@dataclass(frozen=True)
class NoRoll:
    reason: Remark = ""
    proposal: Seq | None = None
    cause: Cause | None = None
    cmd: Literal["no_roll"] = "no_roll"


@dataclass(frozen=True)
class Confirm:
    proposal: Seq
    thrower: Player | None = None
    cmd: Literal["confirm"] = "confirm"


@dataclass(frozen=True)
class DiceOut:
    cmd: Literal["dice_out"] = "dice_out"


@dataclass(frozen=True)
class Void:
    """Takes back the latest roll that stands. If it names a roll, that must be the one."""

    reason: Remark = ""
    roll: Seq | None = None
    cause: Cause | None = None
    cmd: Literal["void"] = "void"


@dataclass(frozen=True)
class Correct:
    """Voids the latest roll and puts another in its place, as one step."""

    dice: TwoDice
    reason: Remark = ""
    roll: Seq | None = None
    thrower: Player | None = None
    cause: Cause | None = None
    cmd: Literal["correct"] = "correct"


@dataclass(frozen=True)
class Amend:
    """Replaces an older roll, or strikes it out, and plays all that followed it again."""

    roll: Seq
    dice: TwoDice | None = None
    no_roll: bool = False
    reason: Remark = ""
    thrower: Player | None = None
    cause: Cause | None = None
    cmd: Literal["amend"] = "amend"


@dataclass(frozen=True)
class Undo:
    """Takes back the command with this seq, or else the latest, if no throw has followed it."""

    move: Seq | None = None
    reason: Remark = ""
    cmd: Literal["undo"] = "undo"


@dataclass(frozen=True)
class AddNote:
    text: Words
    roll: Seq | None = None
    cmd: Literal["note"] = "note"


@dataclass(frozen=True)
class Adjust:
    """Pays a player a sum from the house, or takes one if it is negative."""

    player: Player
    net: Gain
    reason: Words
    roll: Seq | None = None
    cmd: Literal["adjust"] = "adjust"


@dataclass(frozen=True)
class Change:
    game: GameName | None = None
    rules: RulesText | None = None
    reason: Remark = ""
    cmd: Literal["change"] = "change"


@dataclass(frozen=True)
class Enrol:
    add: DieIds = ()
    remove: DieIds = ()
    reason: Remark = ""
    cmd: Literal["enrol"] = "enrol"


@dataclass(frozen=True)
class OpenSession:
    crew: Crew
    dice_set: DiceSet | None = None
    cmd: Literal["open_session"] = "open_session"


@dataclass(frozen=True)
class CloseSession:
    reason: Remark = ""
    cmd: Literal["close_session"] = "close_session"


@dataclass(frozen=True)
class ChangeDice:
    dice_set: DiceSet
    reason: Remark = ""
    cmd: Literal["change_dice"] = "change_dice"


@dataclass(frozen=True)
class OpenSetUp:
    """Closes the table, so that whoever has this key can set it up."""

    key: SecretKey = field(repr=False)
    cmd: Literal["open_setup"] = "open_setup"


@dataclass(frozen=True)
class SetUpStep:
    """One thing that the set-up page does. Its values may hold a PIN or a password."""

    key: SecretKey = field(repr=False)
    step: StepName
    values: StepValues | None = field(default=None, repr=False)
    cmd: Literal["setup"] = "setup"


@dataclass(frozen=True)
class AskFile:
    """A part of a record. The sender's key tells one download from another."""

    key: SecretKey
    record: RecordKind
    roll: Seq | None = None
    offset: Offset = 0
    cmd: Literal["file"] = "file"


@dataclass(frozen=True)
class AskPayout:
    bet: BetName
    amount: Cents
    cmd: Literal["payout"] = "payout"


@dataclass(frozen=True)
class AskEvents:
    after: Seq
    cmd: Literal["events"] = "events"


@dataclass(frozen=True)
class AskRolls:
    before: Seq | None = None
    cmd: Literal["rolls"] = "rolls"


@dataclass(frozen=True)
class AskPicture:
    seq: Seq
    cmd: Literal["picture"] = "picture"


@dataclass(frozen=True)
class AskRecall:
    before: Seq | None = None
    cmd: Literal["recall"] = "recall"


ThrowCommand = Roll | NoRoll | Confirm | DiceOut
SupervisedCommand = Void | Correct | Amend | AddNote | Adjust | Change
HousekeepingCommand = Enrol | OpenSession | CloseSession | ChangeDice
# A command makes one event, or is refused. A question changes nothing.
Command = ThrowCommand | SupervisedCommand | HousekeepingCommand | GameCommand | Undo
Question = AskPayout | AskEvents | AskRolls | AskPicture | AskRecall | AskFile
SetUpCommand = OpenSetUp | SetUpStep


@dataclass(frozen=True)
class Envelope:
    """What any command may say besides its own fields."""

    # This is the state that the sender was looking at.
    seen: Seq | None = None
    # Several screens may share a station's name, and this tells them apart.
    screen: SecretKey | None = None
    # This is from the last status that the sender heard, and so gives the command's age.
    beat: Beat | None = None
    # This is when a person began to key it, on the clock of the beats.
    pressed: Pressed | None = None
    # The person has been told of the answer with this seq, and says that this is a new throw.
    follows: Seq | None = None
    # This bet was down before the throw, and is only being keyed late.
    late: bool = False
    preview: bool = False
    pin: Pin | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Request:
    command: Command | Question | SetUpCommand
    envelope: Envelope = Envelope()
