"""An exercise: its model, and its folder on disk."""
