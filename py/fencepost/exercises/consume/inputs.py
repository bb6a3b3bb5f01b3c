from fencepost.intake.shapes import Integer, Record, String, Table
from fencepost.text import Text

from .reference import RESOURCES

COSTS = {name: Integer(minimum=0) for name in RESOURCES}
LIMITS = {
    name: Integer(minimum=0, label=Text(f"Limit on {name}", f"{name} 한도")) for name in RESOURCES
}

PARAMETERS = {
    "events": Table({**COSTS, "failure": String()}),
    "limits": Record(LIMITS, label=Text("Limits", "한도")),
}
