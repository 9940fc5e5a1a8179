"""Checks the files that a config names, by reading them as the service would at its start."""

from tablectl.config.house.file import load_rules
from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import Config
from tablectl.mqtt.link import Broker
from tablectl.rules.house import House
from tablectl.service.wiring import chain_of


def check_named_files(config: Config) -> tuple[House, Broker]:
    if config.lamps and config.lamps.chain:
        chain_of(config.lamps.chain, config.rules)
    return load_rules(config.rules).house, broker_of(config)
