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
            folder / "floor.passwords", pit="pit's", **{name: f"{name}'s" for name in names}
        )
        (folder / "floor.acl").write_text((SHIPPED / "floor.acl").read_text())
        self.mosquitto = Mosquitto(programs, self._here("floor.conf")).start()
        (folder / "pit.password").write_text("pit's")
        self.config = folder / "pit.toml"
        self.config.write_text(
            f'[broker]\nhost = "localhost"\nport = {self.mosquitto.broker.port}\ntls = true\n'
            'ca_file = "floor.pem"\nusername = "pit"\npassword_file = "pit.password"'
        )

    def _here(self, name):
        text = re.sub("listener.*", "", (SHIPPED / name).read_text())
        return re.sub(r"/etc/mosquitto/(\w+/)?", f"{self._programs.folder}/", text)

    def bridged(self, name, account=None):
        """A table's own broker."""
        bridge = self._here("bridge.conf").replace(
            "FLOOR:8883", f"localhost:{self.mosquitto.broker.port}"
        )
        bridge = bridge.replace("tablectl/TABLE", f"tablectl/{name}").replace(
            "TABLE", account or name
        )
        settings = "allow_anonymous true\n" + bridge.replace("PASSWORD", f"{account or name}'s")
        return Mosquitto(self._programs, settings).start()
