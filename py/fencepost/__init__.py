"""Python practice in the browser that teaches boundary thinking."""

__version__ = "0.2.0"
