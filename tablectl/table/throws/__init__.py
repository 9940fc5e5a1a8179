"""A throw's life: it is read, proposed and answered."""
