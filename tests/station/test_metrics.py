import re
import subprocess
from pathlib import Path
from urllib.request import urlopen

from prometheus_client.parser import text_string_to_metric_families

from tablectl.controller import figures
from tablectl.sim.hardware import SimulatedHardware
from tablectl.station.hosting import Site
from tablectl.station.scraping import serving_metrics
from tests.station.test_server import PASSWORD, fetch, station
from tests.support.clients import Client, running, write_config
from tests.support.programs import eventually, free_port, required
from tests.support.tables import cli

ROOT = Path(__file__).parents[2]
ALERTS = ROOT / "systemd/prometheus/alerts.yml"
TOKEN = "0123456789abcdefghij"


def scrape(server):
    with urlopen(server.address + "metrics") as response:
        return response.read().decode()


def samples(server):
    return {
        (sample.name.removeprefix("tablectl_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(scrape(server))
        for sample in family.samples
    }


def promtool(*arguments, **options):
    command = [required("promtool", package="prometheus"), *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_station_the_pit_and_the_archive_say_how_a_table_is(
    mosquitto, programs, stack, tmp_path, monkeypatch
):
    (tmp_path / "temp").write_text("61400\n")
    monkeypatch.setattr(figures, "THERMOMETER", tmp_path / "temp")
    flags = "--broker", mosquitto.broker, "--port", 0
    stick = programs.serve("station", "--table", "t1", *flags)
    pit = programs.serve("pit", *flags)
    nowhere = f"postgresql://127.0.0.1:{free_port()}/none"
    archive = programs.serve("archive", "--into", tmp_path / "disk", "--postgres", nowhere, *flags)
    client = Client(stack, mosquitto.broker)
    spoilt = {"online": True, "pace": "x", "devices": [], "figures": 3}
    config = write_config(tmp_path, mosquitto.broker, "same_throw_s = 0", '[serial]\nport = "x"')
    with SimulatedHardware(1) as hardware, running(config, hardware):
        client.device("serial", ok=True)
        client.device("archive", ok=True)
        hardware.bridge.throw([3, 4])
        eventually(lambda: client.events("proposal"))
        client.send("roll", dice=[3, 3])
        for server in stick, pit:
            client.link.connection.publish("tablectl/spoilt/status", spoilt)
            eventually(lambda s=server: samples(s).get(("readings_total", "misread", "t1")))
            found = samples(server)
            assert found["table_up", "t1"] == found["device_ok", "serial", "t1"] == 1
            assert found["readings_total", "agreed", "t1"] == 0
            assert found["command_seconds_count", "t1"] == 1
            assert found["temperature_celsius", "t1"] == 61
            assert found["disk_free_bytes", "t1"] > 10**8
            assert ("unarchived_seconds", "t1") in found
        eventually(lambda: samples(archive).get(("archive_events", "t1")) == 3)
        assert samples(archive)[("archive_postgres_up",)] == 0
        served = scrape(pit) + scrape(archive)
        for server in stick, pit, archive:
            promtool("check", "metrics", input=scrape(server))
    eventually(lambda: samples(pit)["table_up", "t1"] == 0)
    manual = (ROOT / "docs/monitoring.md").read_text("utf-8")
    names = set(re.findall(r"^# TYPE (\w+)", served, re.MULTILINE))
    assert [name for name in names if f"`{name}`" not in manual] == []
    in_alerts = set(re.findall(r"tablectl_\w+", ALERTS.read_text()))
    assert [name for name in in_alerts if f"\n{name}" not in served] == []


def test_the_alerts_fire_when_they_should():
    promtool("check", "rules", ALERTS)
    promtool("test", "rules", Path(__file__).with_name("alert_cases.yml"))


def bearer(token):
    return {"headers": {"Authorization": f"Bearer {token}"}}


def test_where_people_sign_in_the_token_opens_the_metrics_and_nothing_else():
    with station(Site(0, password=PASSWORD, metrics_token=TOKEN)) as address:
        assert fetch(address + "metrics").status == 401
        assert fetch(address + "metrics", **bearer("wröng")).status == 401
        assert fetch(address + "metrics", **bearer(TOKEN)).status == 200
        assert fetch(address + "ws", **bearer(TOKEN)).status == 401
    with station(Site(0, password=PASSWORD)) as address:
        assert fetch(address + "metrics", **bearer("")).status == 401


def test_an_archives_metrics_need_the_token_under_any_name_but_loopbacks(tmp_path):
    with serving_metrics(list, Site(0, metrics_token=TOKEN)) as address:
        elsewhere = {"Host": "floor.invalid"}
        assert fetch(address + "metrics", headers=elsewhere).status == 401
        assert (
            fetch(address + "metrics", headers=elsewhere | bearer(TOKEN)["headers"]).status == 200
        )
    refused = cli("archive", "--into", tmp_path, "--listen", "0.0.0.0")
    assert (refused.exit_code, "metrics_token_file" in refused.stderr) == (2, True)
