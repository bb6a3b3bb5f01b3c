"""Prints where the Python packages that the page carries are installed, and their licences."""

import json
from importlib.metadata import distribution


def located(name: str) -> dict[str, str]:
    package = distribution(name)
    licences = [file for file in package.files or () if file.name.startswith(("LICENS", "LICENC"))]
    text = "\n".join(file.read_text(encoding="utf-8") for file in licences)
    return {"folder": str(package.locate_file(name)), "licence": text}


print(
    json.dumps({name: located(name) for name in ("charset_normalizer", "openpyxl", "et_xmlfile")})
)
