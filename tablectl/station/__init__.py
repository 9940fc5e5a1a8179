"""The dealer station: an MQTT client, and the page that it serves."""
