"""The static site: building it, and serving it on loopback."""
