import logging
from types import MappingProxyType

logging.basicConfig(level=logging.DEBUG)
log = logging.getLogger("budget")


class Stop(Exception):
    pass


class Budget:
    def __init__(self, limits):
        self.limits = limits
        self._used = {"calls": 0, "tokens": 0, "seconds": 0}
        self.accepted = 0
        self.streak = {}

    @property
    def used(self):
        return MappingProxyType(self._used)

    def run(self, event):
        after = {k: v + event[k] for k, v in self._used.items()}
        for k, v in after.items():
            if v > self.limits[k]:
                raise Stop(k)
        self._used = after
        self.accepted += 1
        name = event["failure"]
        self.streak = {name: self.streak.get(name, 0) + 1} if name else {}
        if 3 in self.streak.values():
            raise Stop("repeat")


def consume(events, limits):
    budget = Budget(limits)
    try:
        for event in events:
            budget.run(event)
    except Stop as stop:
        log.debug("stopped: %s", stop)
        return str(stop), budget.accepted, budget.used
    return "ready", budget.accepted, budget.used
