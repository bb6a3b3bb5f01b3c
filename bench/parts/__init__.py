"""Each part has a `measure` that yields its figures."""
