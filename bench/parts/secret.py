"""What real wrong attempts are told by a site that does not hold the answer."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from fencepost.exercise.bundle import from_bundle
from fencepost.exercise.course import find_exercise
from fencepost.feedback.grade import grade
from fencepost.judge.oracle import Oracle
from fencepost.judge.versions import Versions
from fencepost.locate import locate
from fencepost.model.protocol import run_sync
from fencepost.sandbox.host import Sandbox

from ..classes import Class, nus_classes
from ..courses import public_course
from ..figure import Figure
from ..process import fencepost
from ..setting import Setting
from .locate import UNSEEN_INPUTS
from .verdicts import CONTRACTS, SMALL


def measure(setting: Setting) -> Iterator[Figure]:
    groups, site = nus_classes(setting), setting.folder / "secret-site"
    fencepost("build", "--course", public_course(setting), "--out", site)
    bundles = (from_bundle(path.read_text("ascii")) for path in site.glob("assets/course/*.txt"))
    secret, sandbox = {each.id: each for each in bundles if each.stock}, Sandbox()
    for group in groups:
        yield from _told(group, Oracle(secret[group.exercise], sandbox.runner()), sandbox)


def _told(group: Class, oracle: Oracle, sandbox: Sandbox) -> Iterator[Figure]:
    """A line counts if its repair is right on inputs from a seed that the site does not use."""
    full = Oracle(find_exercise(group.course, group.exercise), sandbox.runner(), seed=2)
    unseen = full.generated(0, UNSEEN_INPUTS)
    is_valid = CONTRACTS.get(group.exercise, lambda _: True)
    small, repairs = 0, []
    for source in map(group.sources.__getitem__, sorted(group.wrong)):
        if shown := run_sync(grade(oracle, source, sandbox.runner())).counterexample:
            call = ast.parse(shown.code, mode="eval").body
            assert isinstance(call, ast.Call)
            items = ast.literal_eval(call.args[-1])
            small += len(items) <= SMALL and is_valid(items)
        if repair := run_sync(locate(oracle, source, sandbox.runner())):
            versions = Versions(full, sandbox.runner(), seconds=60)
            repairs.append(run_sync(versions.first_failing(repair.source, unseen)) is None)
    what = f"{group.title}, answer secret, {len(group.wrong)} wrong"
    yield Figure(f"{what}: shown a small valid input", small, "attempts")
    yield Figure(f"{what}: shown a line", sum(repairs), "attempts")
    yield Figure(f"{what}: shown a false repair", repairs.count(False), "attempts")
