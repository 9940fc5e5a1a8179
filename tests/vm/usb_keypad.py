"""QEMU's own USB keyboard, of which only the numeric pad is used."""

CONFIG = '[keypad]\ndevice = "/dev/input/by-id/usb-QEMU_QEMU_USB_Keyboard_1-event-kbd"'
KEYS = {"dice_out": "kp_add", "confirm": "kp_enter", "no_roll": "kp_0"}


class UsbKeypad:
    name = "keypad"

    def __init__(self, guest):
        self._guest = guest

    def plug_in(self):
        self._guest.ask_qemu("device_add", driver="usb-kbd", id=self.name, serial="1")

    def unplug(self):
        self._guest.ask_qemu("device_del", id=self.name)

    def press(self, *keys):
        """A key is a digit, or one of `KEYS`."""
        for key in keys:
            code = {"type": "qcode", "data": KEYS.get(key, f"kp_{key}")}
            self._guest.ask_qemu("send-key", keys=[code])
            self._guest.wait(0.3)
