"""The tab for the supervisors' PINs."""

from dataclasses import replace

from tablectl.config.settings import SettingsError
from tablectl.config.supervisors_file import roster_as_saved, roster_at
from tablectl.language.message import Message
from tablectl.mqtt.setup_view import SetUpView
from tablectl.setup.draft import Draft
from tablectl.setup.tabs.tab import TabContext
from tablectl.setup.values import Look, SupervisorsPin
from tablectl.table.state import Table


class PinsTab:
    def __init__(self, context: TabContext, _look: Look) -> None:
        self._names = tuple(roster_at(context.draft().config.supervisors).hashes)

    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        return replace(view, supervisors=self._names)

    def close(self) -> None:
        pass


def change_pin(draft: Draft, change: SupervisorsPin) -> None:
    path = draft.config.supervisors
    roster = roster_at(path)
    name = roster.as_listed(change.name)
    if change.pin is None:
        roster.remove(name)
    else:
        roster.give(name, change.pin)
    if not roster.hashes:
        raise SettingsError("the last PIN must stay, or nobody could open this page again")
    file = draft.replace_file("supervisors", path, "supervisors.json", roster_as_saved(roster))
    if change.pin is None:
        draft.note("supervisors", name, Message("setup.changed_no_pin", file=file, name=name))
    else:
        draft.note("supervisors", name, Message("setup.changed_pin", file=file, name=name))
