"""What `build` and `serve` work out for an exercise before it goes onto a site."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..exercise.course import exercise_folders, with_course_settings
from ..exercise.watchdog import watched
from ..judge.oracle import Oracle
from ..judge.private_files import with_private_files
from ..model.exercise import Exercise
from ..problems import InputError
from ..sandbox.host import Sandbox
from ..tests_for.opponents import chosen_mutants
from .giveaways import giveaways
from .private_cases import ignore_private_files
from .stock import stock_for


def all_for_site(exercises: Sequence[Exercise], course: Path, sandbox: Sandbox) -> list[Exercise]:
    folders = exercise_folders(course)
    settled = (with_course_settings(each, course) for each in exercises)
    guarded = [with_secrets_kept(each, folders[each.id], sandbox) for each in settled]
    return [with_opponents(each, sandbox) for each in guarded]


def with_secrets_kept(exercise: Exercise, folder: Path, sandbox: Sandbox) -> Exercise:
    """It must have its course's settings. Raises InputError if its answer would get out."""
    exercise = with_private_files(exercise, sandbox.runner())
    ignore_private_files(folder, exercise)
    if problems := giveaways(exercise, folder):
        raise InputError(*problems)
    if exercise.publish_answer or exercise.stock:
        return exercise
    return replace(exercise, stock=stock_for(exercise, sandbox.runner()))


@watched()
def with_opponents(exercise: Exercise, sandbox: Sandbox) -> Exercise:
    exercise = with_private_files(exercise, sandbox.runner())
    if exercise.mistakes or exercise.stock:
        return exercise
    oracle = Oracle(exercise.public(), sandbox.runner())
    return replace(exercise, mutants=chosen_mutants(oracle, sandbox.runner()))
