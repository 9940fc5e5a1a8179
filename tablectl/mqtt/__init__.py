"""MQTT: the topics, a connection that mends itself, and a broker for tables without one."""
