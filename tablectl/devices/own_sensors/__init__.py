"""Sensors that people write themselves, which send their readings over MQTT."""
