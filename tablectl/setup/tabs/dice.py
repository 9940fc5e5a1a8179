"""The tab for electronic dice: the bridge's port, and the dice that it can hear."""

from dataclasses import replace
from pathlib import Path

from tablectl.language.message import Message
from tablectl.mqtt.setup_view import DiceView, SetUpView
from tablectl.setup.draft import Draft
from tablectl.setup.tabs.tab import TabContext
from tablectl.setup.values import Enrolment, Look, SerialPort
from tablectl.table.commands import Enrol
from tablectl.table.events import DiceEnrolled
from tablectl.table.state import Table
from tablectl.table.supervision.enrolment import enrol

LASTING_NAMES = Path("/dev/serial/by-id")


class DiceTab:
    def __init__(self, context: TabContext, _look: Look) -> None:
        serial = context.draft().config.serial
        self._port = str(serial.port) if serial else None
        self._bridge = context.bridge

    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        dice = DiceView(
            ports=_ports(), port=self._port, health=None, dice={}, enrolled=table.enrolled
        )
        serial = self._bridge.serial
        if serial:
            health = serial.health()
            heard = serial.electronic_dice()
            dice = replace(dice, health=health, dice=heard)
        return replace(view, dice=dice)

    def close(self) -> None:
        pass


def change_port(draft: Draft, change: SerialPort) -> None:
    if change.port is None:
        draft.turn_off("serial")
    else:
        draft.set("serial.port", change.port.strip())
        draft.set("serial.off", None)


def change_enrolment(draft: Draft, change: Enrolment, table: Table) -> None:
    draft.enrolment[change.die] = change.counts
    enrolment_event(draft, table)  # This refuses too many.


def enrolment_event(draft: Draft, table: Table) -> DiceEnrolled | None:
    chosen = draft.enrolment.items()
    add = tuple(die for die, counts in chosen if counts and die not in table.enrolled)
    remove = tuple(die for die, counts in chosen if not counts and die in table.enrolled)
    return enrol(table, Enrol(add, remove)) if add or remove else None


def changes_in_enrolment(draft: Draft, table: Table) -> list[Message]:
    event = enrolment_event(draft, table)
    if event is None:
        return []
    return [Message("setup.changed_dice", dice=event.enrolled or Message("common.none"))]


def _ports() -> tuple[str, ...]:
    """A port's own name may change when it is plugged in again, so a lasting one is preferred."""
    from serial.tools.list_ports import comports  # Only this tab needs a system with ports.

    lasting = {str(link.resolve()): str(link) for link in LASTING_NAMES.glob("*")}
    on_usb = sorted(port.device for port in comports() if port.vid is not None)
    return tuple(lasting.get(device, device) for device in on_usb)
