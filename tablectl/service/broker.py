"""The broker that a config names."""

from tablectl.mqtt.link import LOOPBACK, Broker
from tablectl.service.config import Config
from tablectl.service.files import reading


def broker_of(config: Config) -> Broker:
    named, password = config.broker, None
    if named.password_file:
        with reading(named.password_file) as text:
            password = text.strip("\r\n")
    return Broker(named.host or LOOPBACK, named.port, named.username, password)
