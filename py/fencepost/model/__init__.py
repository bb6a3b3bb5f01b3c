"""Plain data that every other room shares."""
