"""The broker that a config names, and how each program connects to it."""

import logging
import ssl

from tablectl.config.files import read_secret
from tablectl.config.settings import SettingsError
from tablectl.config.table.file import BrokerConfig, Config
from tablectl.mqtt.link import LOOPBACK, Broker, is_loopback

log = logging.getLogger(__name__)


def broker_of(config: Config) -> Broker:
    section = config.broker
    password = read_secret(section.password_file) if section.password_file else None
    broker = Broker(
        section.host or LOOPBACK, section.port, section.username, password, _tls_context(section)
    )
    if not (section.tls or section.plaintext or is_loopback(broker.host)):
        problem = (
            f"the broker at {broker} is beyond this machine, so PINs and passwords would cross the "
            "network in the clear. Set broker.tls = true; or accept that with broker.plaintext = "
            "true, or --plaintext"
        )
        if config.version > 1:
            raise SettingsError(problem)
        # Version 1 of the config had no such settings, so it gets only a warning.
        log.warning("%s", problem)
    return broker


def _tls_context(section: BrokerConfig) -> ssl.SSLContext | None:
    if not section.tls:
        return None
    try:
        return ssl.create_default_context(cafile=section.ca_file)
    except OSError as error:
        raise SettingsError(
            f"broker.ca_file: {section.ca_file} is no PEM certificate that can be read "
            f"({error.strerror})"
        ) from None


def stations_broker(config: Config, name: str) -> Broker:
    """A station may have an account of its own, and then cannot read the controller's password."""
    password_file = config.station.account_file
    if not password_file:
        return broker_of(config)
    own = config.broker.model_copy(update={"username": name, "password_file": password_file})
    return broker_of(config.model_copy(update={"broker": own}))
