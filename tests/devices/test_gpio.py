import sys
from types import SimpleNamespace

from gpiozero.pins.mock import MockFactory

from tablectl.devices.gpio import Header, header_pins
from tests.support.faults import fails_with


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
    with fails_with("health.no_gpio_header"):
        header_pins(None, tmp_path)


def test_spi_never_falls_back_to_bit_banging():
    class WithoutSpi(MockFactory):
        def _get_spi_class(self, shared, hardware):
            if hardware:
                raise OSError("no /dev/spidev0.0")
            return super()._get_spi_class(shared, hardware)

    with fails_with("health.no_spi"):
        Header(WithoutSpi).spi(1_000_000)


def test_a_chip_that_has_gone_does_not_end_the_service_as_it_is_closed():
    class Gone(MockFactory):
        asked_to_close = False

        def close(self):
            # lgpio claims each pin as an input to let it go, and the kernel refuses.
            self.asked_to_close = True
            raise RuntimeError("unexpected error")

    chip = Gone()
    header = Header(lambda: chip)
    header.button(17).close()
    header.close()
    assert chip.asked_to_close


def test_a_chip_that_comes_back_is_opened_afresh(tmp_path):
    class Chip(MockFactory):
        chip = 0

    device = tmp_path / "gpiochip0"
    device.touch()
    header = Header(Chip, dev=tmp_path)
    old = header.output(17, active_high=True).pin_factory
    assert header.button(4).pin_factory is old
    device.rename(tmp_path / "removed")
    device.touch()
    assert header.output(17, active_high=True).pin_factory is not old
