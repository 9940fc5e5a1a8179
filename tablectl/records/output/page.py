"""Makes a record into one HTML file, which fetches nothing and runs only its own script."""

import base64
from hashlib import sha256
from importlib.resources import files

from markupsafe import Markup

from tablectl.language.catalogue import say, written
from tablectl.language.message import Message
from tablectl.records.history.times import local_time, moment
from tablectl.records.output.notices import record_line
from tablectl.records.output.templating import templates_of
from tablectl.rules.games import label_of
from tablectl.rules.money import show_money
from tablectl.table.money import Account, Party
from tablectl.table.showing.words import COUNT_KINDS, by_whom

PACKAGE = "tablectl.records.output"
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def render(template: str, page: object, script: str | None = None) -> bytes:
    """The template lays out `page`. `script` names a file of this package that the page may run."""
    policy = POLICY
    code = None
    if script:
        code = _own_file(script)
        digest = base64.b64encode(sha256(code.encode()).digest()).decode()
        policy += f"; script-src 'sha256-{digest}'"
    templates = templates_of(PACKAGE)
    templates.filters.update(
        bet_label=label_of,
        by_whom=by_whom,
        event_line=record_line,
        local_time=local_time,
        moment=moment,
        money=lambda cents, currency: written(show_money(cents, currency)),
        count_kind=lambda kind: say(COUNT_KINDS[kind]),
        party=_party,
    )
    html = templates.get_template(template).render(
        page=page, policy=Markup(policy), style=_own_file("page.css"), script=code
    )
    # What people typed may hold half of a surrogate pair, which UTF-8 cannot encode.
    return html.encode(errors="replace")


def _party(party: Party) -> str:
    match party:
        case Account.HOUSE:
            return say(Message("records.house"))
        case Account.CUT:
            return say(Message("records.cut"))
        case Account.COMMISSION:
            return say(Message("records.commission"))
        case int():
            return say(Message("records.player", player=party))


def _own_file(name: str) -> Markup:
    """It goes into the page unescaped and unparsed, since a script must match its hash."""
    return Markup((files(PACKAGE) / name).read_text("utf-8"))
