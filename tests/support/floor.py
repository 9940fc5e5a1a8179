"""A floor's broker, and tables bridged to it, all on the shipped configs."""

import re
from pathlib import Path

from tests.support.programs import Mosquitto, certificate, password_file

SHIPPED = Path(__file__).parents[2] / "systemd/mosquitto"


class Floor:
    def __init__(self, programs, names):
        self._programs, folder = programs, programs.folder
        certificate(folder, "floor")
        password_file(
            folder / "floor.passwords", **{name: f"{name}'s" for name in ("pit", "archive", *names)}
        )
        (folder / "floor.acl").write_text(
            "".join((SHIPPED / name).read_text() for name in ("floor.acl", "archive.acl"))
        )
        self.mosquitto = Mosquitto(programs, self._here("floor.conf")).start()
        self.config = self.config_for("pit")

    def config_for(self, account):
        folder = self._programs.folder
        (folder / f"{account}.password").write_text(f"{account}'s")
        (folder / f"{account}.toml").write_text(
            f'[broker]\nhost = "localhost"\nport = {self.mosquitto.broker.port}\ntls = true\n'
            f'ca_file = "floor.pem"\nusername = "{account}"\npassword_file = "{account}.password"'
        )
        return folder / f"{account}.toml"

    def _here(self, name):
        text = re.sub("listener.*", "", (SHIPPED / name).read_text())
        return re.sub(r"/etc/mosquitto/(\w+/)?", f"{self._programs.folder}/", text)

    def bridged(self, name, account=None):
        """A table's own broker."""
        bridge = self._here("bridge.conf").replace(
            "FLOOR:8883", f"localhost:{self.mosquitto.broker.port}"
        )
        bridge = bridge.replace("/TABLE", f"/{name}").replace("TABLE", account or name)
        settings = "allow_anonymous true\n" + bridge.replace("PASSWORD", f"{account or name}'s")
        return Mosquitto(self._programs, settings).start()
