"""The search's defaults, apart from the judge so that `--help` need not import it."""

DEFAULT_SEARCH = 160
DEFAULT_SEED = 1
