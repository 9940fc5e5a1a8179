"""The edge where typed values become JSON and back, for the journal and for MQTT."""
