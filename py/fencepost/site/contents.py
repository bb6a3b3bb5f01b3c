"""Every file of a site, in memory: the prebuilt assets, plus the exercises' public parts."""

from __future__ import annotations

import gzip
import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..exercise.course import exercise_folders, load_assignments
from ..model.exercise import Exercise
from ..problems import InputError
from .catalog import Published, compact_json, digest, publish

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


def publish_all(exercises: Sequence[Exercise], course: Path | None) -> list[Published]:
    folders = exercise_folders(course)
    return [publish(exercise, folders[exercise.id]) for exercise in exercises]


def assemble(
    exercises: Sequence[Published], course: Path | None, *, live: bool = False
) -> dict[str, bytes]:
    """By path, in an order that is safe to publish in: a file comes after those it names."""
    manifest = read_manifest()
    outline = {
        "release": digest(json.dumps(manifest).encode()),
        "built_in": course is None,
        "exercises": [exercise.listing for exercise in exercises],
        "assignments": load_assignments(course),
    }
    data = compact_json(outline).replace("<", "\\u003c")
    version = digest(data.encode())
    head = (
        f'<meta name="fencepost-version" content="{version}">\n'
        f'<script type="application/json" id="course">{data}</script>'
    )
    shared_once = {file["url"]: file for each in exercises for file in each.for_offline}
    files = [*_runtime_files(manifest, exercises), *shared_once.values()]
    site = compact_json({"version": version, "files": files, "live": live})

    contents = {"licences.txt": manifest["licences"].encode()}
    for file in manifest["files"]:
        contents |= _asset(file["url"], file["gzipped"])
    for exercise in exercises:
        contents |= exercise.files
    contents[PAGE] = manifest["page"].replace(_MARKER, head).encode()
    contents[SERVICE_WORKER] = f"const SITE = {site};\n{manifest['service_worker']}".encode()
    return contents


def _runtime_files(manifest: Any, exercises: Sequence[Published]) -> list[dict[str, Any]]:
    """A library that an exercise needs is saved for offline use before anyone asks for it."""
    needed = tuple(f"assets/{name}-" for each in exercises for name in each.listing["libraries"])
    return [
        file | {"onDemand": False} if file["url"].startswith(needed) else file
        for file in manifest["files"]
    ]


@lru_cache(maxsize=32)
def _asset(url: str, gzipped: bool) -> dict[str, bytes]:
    """Its name follows its content, so `serve` unpacks it once."""
    if not gzipped:
        return {url: (ASSETS / url).read_bytes()}
    packed = (ASSETS / f"{url}.gz").read_bytes()
    return {f"{url}.gz": packed, url: gzip.decompress(packed)}
