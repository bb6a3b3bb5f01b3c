"""Prints where charset_normalizer is installed, for the asset build."""

import json
from importlib.metadata import distribution

package = distribution("charset-normalizer")
licence = next(file for file in package.files or () if file.name.startswith("LICENSE"))
folder = package.locate_file("charset_normalizer")
print(json.dumps({"folder": str(folder), "licence": licence.read_text(encoding="utf-8")}))
