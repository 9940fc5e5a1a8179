import pytest

from tablectl.config.settings import SettingsError
from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import Config, load_config, overridden
from tests.support.clients import running
from tests.support.programs import Mosquitto, certificate, eventually
from tests.support.tables import cli


def written(folder, text):
    (folder / "c.toml").write_text(text)
    return folder / "c.toml"


def test_a_distant_broker_needs_tls_or_an_explicit_setting(tmp_path, caplog):
    """Nothing here connects."""

    def broker(text):
        return broker_of(load_config(str(written(tmp_path, text))))

    distant = '[broker]\nhost = "broker.invalid"\n'
    with pytest.raises(SettingsError, match=r"broker\.tls = true"):
        broker(distant)
    with pytest.raises(SettingsError, match="--plaintext"):
        broker_of(overridden(Config(), broker="broker.invalid:1883"))
    assert broker(f"{distant}tls = true").tls
    assert not broker(f"{distant}plaintext = true").tls
    assert not broker_of(overridden(Config(), plaintext=True, broker="broker.invalid:1883")).tls
    assert not caplog.text
    assert broker(f"version = 1\n{distant}").host == "broker.invalid"
    assert "in the clear" in caplog.text


@pytest.mark.parametrize(
    ("host", "trusted", "trouble"),
    [
        ("localhost", "ours", None),
        ("localhost", "other", "certificate verify failed"),
        ("127.0.0.1", "ours", "mismatch"),
    ],
)
def test_the_brokers_certificate_is_checked(host, trusted, trouble, programs, tmp_path, caplog):
    (pem, key), _ = certificate(tmp_path, "ours"), certificate(tmp_path, "other")
    port = (
        Mosquitto(programs, f"allow_anonymous true\ncertfile {pem}\nkeyfile {key}")
        .start()
        .broker.port
    )
    config = written(
        tmp_path,
        f'data = "d"\n[broker]\nhost = "{host}"\nport = {port}\n'
        f'tls = true\nca_file = "{trusted}.pem"',
    )
    with running(config):
        if trouble:
            assert eventually(lambda: trouble in caplog.text)
        else:
            assert (
                '"point": 6'
                in cli("send", "--config", config, '{"cmd":"roll","dice":[3,3]}').stdout
            )
