"""A controller for a real dice table. Its public interface is the command line and MQTT."""
