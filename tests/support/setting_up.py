"""The commands that the set-up page sends."""

from tests.support.programs import eventually

KEY = "a1b2c3d4e5f6g7h8"


class SettingUp:
    def __init__(self, client):
        self.client = client
        self.send = client.send

    def open(self, key=KEY, **fields):
        reply = self.send("open_setup", key=key, **fields)
        assert reply["ok"], reply
        eventually(lambda: self.step("look", key, tab="pins")["ok"])
        return self

    def step(self, step, key=KEY, /, **values):
        return self.send("setup", key=key, step=step, values=values)

    def change(self, step, /, **values):
        """Gives every change that the draft then has."""
        reply = self.step(step, **values)
        assert reply["ok"], reply["message"]
        return [change["text"] for change in reply["setup"]["changes"]]

    def look(self, tab, **values):
        reply = self.step("look", tab=tab, **values)
        assert reply["ok"], reply["message"]
        return reply["setup"]

    def done(self):
        reply = self.step("done")
        assert reply["ok"], reply["message"]
        self.wait_until_open()
        return reply

    def close(self):
        assert self.step("close")["ok"]
        self.wait_until_open()

    def wait_until_open(self):
        eventually(lambda: "setting_up" not in self.send("rolls")["state"])
