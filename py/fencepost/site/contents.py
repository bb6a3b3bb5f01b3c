"""Every file of a site, in memory: the prebuilt assets, plus the exercises' public parts."""

from __future__ import annotations

import gzip
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..authoring.validate import require_sound
from ..exercise.bundle import to_bundle
from ..model.exercise import Exercise
from ..problems import InputError
from .catalog import catalog

ASSETS = Path(__file__).with_name("assets")
PAGE = "index.html"
SERVICE_WORKER = "service-worker.js"
_MARKER = "<!--fencepost:head-->"


def read_manifest() -> Any:
    try:
        return json.loads((ASSETS / "manifest.json").read_bytes())
    except FileNotFoundError:
        raise InputError.of(
            "The page has not been built. In the checkout, run: python3 build.py setup",
            "페이지가 아직 빌드되지 않았습니다. 저장소에서 python3 build.py setup을 실행하세요.",
        ) from None


def site_contents(exercises: Sequence[Exercise]) -> dict[str, bytes]:
    """By path, in an order that is safe to publish in: a file comes after those it names."""
    manifest = read_manifest()
    for exercise in exercises:
        require_sound(exercise)
    public = [exercise.public() for exercise in exercises]
    data = _json_script("catalog", catalog(public))
    data += _json_script("bundles", [[exercise.id, to_bundle(exercise)] for exercise in public])
    version = hashlib.sha256(json.dumps([manifest, data]).encode()).hexdigest()[:16]
    head = f'<meta name="fencepost-version" content="{version}">\n{data}'
    site = json.dumps({"version": version, "files": manifest["files"]})

    contents = {"licences.txt": manifest["licences"].encode()}
    for file in manifest["files"]:
        url = file["url"]
        if file["gzipped"]:
            contents[f"{url}.gz"] = (ASSETS / f"{url}.gz").read_bytes()
            contents[url] = gzip.decompress(contents[f"{url}.gz"])
        else:
            contents[url] = (ASSETS / url).read_bytes()
    contents[PAGE] = manifest["page"].replace(_MARKER, head).encode()
    contents[SERVICE_WORKER] = f"const SITE = {site};\n{manifest['service_worker']}".encode()
    return contents


def _json_script(name: str, value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>\n'
