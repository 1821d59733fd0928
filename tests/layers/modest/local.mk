# The layer that makes PoCL a device with the least that the specification allows.
