"""The embedded broker, for a table that has no Mosquitto."""
