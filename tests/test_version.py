"""The version, wherever it is shown."""

import re
from pathlib import Path

from tablectl.journal.fingerprints import software_hash
from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.version import VERSION
from tests.support.clients import Client, running, write_config
from tests.support.tables import cli


def test_the_changelog_begins_with_this_version():
    changelog = (Path(__file__).parents[1] / "CHANGELOG.md").read_text()
    assert re.search(r"^## (\S+)", changelog, re.M)[1] == VERSION
    assert cli("--version").stdout.split()[-1] == VERSION


def test_the_status_and_a_report_name_the_build(tmp_path, stack):
    build = f"{VERSION}+{software_hash()[:8]}"
    broker = stack.enter_context(embedded_broker(0))
    config, client = write_config(tmp_path, broker), Client(stack, broker)
    with running(config):
        client.send("roll", dice=[3, 3])
        assert client.latest("status")["software"] == build
    assert cli("report", "--config", config, "--out", tmp_path / "report.html").exit_code == 0
    assert f"Written by tablectl {build}" in (tmp_path / "report.html").read_text()
