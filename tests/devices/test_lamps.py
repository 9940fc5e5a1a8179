import sys
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory

from tablectl.devices import lamps as driver
from tablectl.devices.lamps import Lamps, header_pins


@pytest.mark.parametrize("active_high", [True, False])
def test_pins_follow_the_lamps_and_go_dark_at_the_end(active_high):
    pins = MockFactory()
    lamps = Lamps({"puck_off": 5, "puck_6": 6}, active_high, lambda: pins)
    lamps.show(["puck_off", "a lamp with no pin"])
    off, six = pins.pin(5), pins.pin(6)
    assert (off.state, six.state) == (active_high, not active_high)
    lamps.show(["puck_6"])
    assert lamps.levels == {"puck_off": False, "puck_6": True}
    lamps.close()
    assert any(change.state == (not active_high) for change in six.states[-2:])


def test_a_fault_is_reported_and_mends_itself(monkeypatch):
    monkeypatch.setattr(driver, "RETRY_S", 0)
    factories = iter([None, MockFactory()])

    def factory():
        return next(factories) or 1 / 0

    lamps = Lamps({"field": 5}, True, factory)
    lamps.show(["field"])
    assert not lamps.health.ok
    lamps.show(["field"])
    assert lamps.health.ok
    assert lamps.levels == {"field": True}


def test_the_header_is_found_by_label_whatever_its_number(monkeypatch, tmp_path):
    labels = {11: "gpio-brcmstb", 15: "pinctrl-rp1"}
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    lgpio = SimpleNamespace(
        error=RuntimeError,
        gpiochip_open=lambda number: number,
        gpiochip_close=lambda handle: None,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=dict))
    assert header_pins(None, tmp_path) == {"chip": 15}
    labels[15] = "something else"
    with pytest.raises(OSError, match="no GPIO header"):
        header_pins(None, tmp_path)
