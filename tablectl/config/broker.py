"""The broker that a config names, and how each program connects to it."""

import hashlib
import logging
import ssl
from collections.abc import Callable

from tablectl.config.config_file import BrokerConfig, Config
from tablectl.config.files import read_secret
from tablectl.config.settings import SettingsError
from tablectl.mqtt.link import LOOPBACK, Broker, Delivery, Link, is_loopback
from tablectl.mqtt.topics import Topics
from tablectl.service.status import OFFLINE

log = logging.getLogger(__name__)


def broker_of(config: Config) -> Broker:
    named = config.broker
    password = read_secret(named.password_file) if named.password_file else None
    broker = Broker(named.host or LOOPBACK, named.port, named.username, password, _tls(named))
    if not (named.tls or named.plaintext or is_loopback(broker.host)):
        problem = (
            f"the broker at {broker} is beyond this machine, so PINs and passwords would cross the "
            "network in the clear. Set broker.tls = true; or accept that with broker.plaintext = "
            "true, or --plaintext"
        )
        if config.version > 1:
            raise SettingsError(problem)
        log.warning("%s", problem)  # version 1 had no such settings
    return broker


def _tls(named: BrokerConfig) -> ssl.SSLContext | None:
    if not named.tls:
        return None
    try:
        return ssl.create_default_context(cafile=named.ca_file)
    except OSError as error:
        raise SettingsError(
            f"broker.ca_file: {named.ca_file} is no PEM certificate that can be read "
            f"({error.strerror})"
        ) from None


def controllers_link(
    broker: Broker,
    topics: Topics,
    on_message: Callable[[Delivery], object],
    on_change: Callable[[], object],
) -> Link:
    # One client id, so that a restart displaces the old connection and its will; but any account
    # that knew the id could displace the controller too.
    secret = broker.password and hashlib.pbkdf2_hmac(
        "sha256", broker.password.encode(), topics().encode(), 20_000
    )
    client_id = f"{topics()}/{secret.hex()[:16]}" if secret else topics()
    subscriptions = [topics("command", "+"), topics("head")]
    return Link(
        broker, subscriptions, on_message, on_change, (topics("status"), OFFLINE), client_id
    )


def stations_broker(config: Config, name: str) -> Broker:
    """A station may have an account of its own, and then cannot read the controller's password."""
    if not (account := config.station.account_file):
        return broker_of(config)
    own = config.broker.model_copy(update={"username": name, "password_file": account})
    return broker_of(config.model_copy(update={"broker": own}))
