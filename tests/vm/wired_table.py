"""A table under QEMU with every kind of device, and the crew who work it.

It reads one sensor at a time. An emulated camera is too slow for the dice to wait for its word.
"""

from tests.vm import header, usb, usb_bridge, usb_camera, usb_keypad
from tests.vm.table import slowly

QEMU_OPTIONS = [
    *usb.CONTROLLER,
    *usb_bridge.UsbBridge.qemu_options(),
    *usb_camera.UsbCamera.qemu_options(),
]
CONSOLE = f"{usb_keypad.CONFIG}\n{header.BUTTONS}\n{header.LAMPS}\n"


class WiredTable:
    def __init__(self, table):
        self.table = table
        self.guest = table.guest
        self.bridge = usb_bridge.UsbBridge(self.guest)
        self.camera = usb_camera.UsbCamera(self.guest)
        self.keypad = usb_keypad.UsbKeypad(self.guest)
        self.header = header.Header(self.guest)

    def state(self):
        return self.table.client.latest("state")

    def lacks(self, *devices):
        """Waits until these are the devices that the status has faults for."""
        slowly(lambda: self.table.faults().keys() == set(devices))

    def play(self, sensor, faces, press):
        """The sensor must be sure of the throw, and the lamps must follow its confirmation."""
        assert not self.state()["proposal"]
        self.guest.wait(1)
        sensor.throw(faces)
        proposal = slowly(lambda: self.state()["proposal"])
        assert proposal.get("dice") == sorted(faces), proposal
        roll = self.roll_made_by(press, "confirm")
        assert (roll["dice"], roll["accepted"]) == (sorted(faces), "confirmed")
        self.shows_the_point()
        sensor.rake()
        return roll

    def key(self, faces):
        # A person's answer that came sooner would be taken for a second one to the last throw.
        self.guest.wait(6)
        roll = self.roll_made_by(self.keypad.press, *faces)
        assert (roll["dice"], roll["accepted"]) == (sorted(faces), "keyed")
        self.shows_the_point()

    def roll_made_by(self, press, *keys):
        before = len(self.table.client.events("roll"))
        press(*keys)
        (roll,) = slowly(lambda: self.table.client.events("roll")[before:])
        slowly(lambda: self.state()["seq"] >= roll["seq"])
        return roll

    def shows_the_point(self):
        point = self.state()["point"]
        wanted = {f"puck_{point}" if point else "puck_off"}
        slowly(lambda: {lamp for lamp in self.header.lit() if lamp.startswith("puck_")} == wanted)

    def main_process(self):
        return self.guest.run("systemctl show --property=MainPID --value tablectl")
