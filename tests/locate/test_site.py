"""What a site carries for the last hint and for "Break it"."""

from support import fencepost

from fencepost.exercise.bundle import from_bundle
from fencepost.judge.versions import Versions, ample_steps
from fencepost.model.protocol import run_sync
from fencepost.site.live import LiveSite


def bundled(files):
    exercises = (
        from_bundle(data.decode())
        for name, data in files.items()
        if name.endswith(".txt") and data.startswith(b"eN")
    )
    return {exercise.id: exercise for exercise in exercises}


def test_a_built_site_has_vetted_mutants_and_the_courses_setting(
    course, tmp_path, oracle_for, sandbox
):
    (course / "course.toml").write_text("format = 1\nshow_repair = false\n")
    assert fencepost("build", "--course", course, "--out", tmp_path / "site").returncode == 0
    exercises = bundled(
        {str(path): path.read_bytes() for path in (tmp_path / "site").rglob("*.txt")}
    )
    assert exercises.keys() == {"top", "account", "fare"}
    for name, exercise in exercises.items():
        assert not exercise.shows_repair
        oracle = oracle_for(name)
        versions = Versions(oracle, sandbox.runner(), seconds=10)
        probes = [probe for _, probe in oracle.cases] + oracle.generated(0, 50)
        sources = [mutant.source(exercise.sources["reference"]) for mutant in exercise.mutants]
        runs = [run_sync(versions.trials(source, probes, ample_steps)) for source in sources]
        assert not any(trial.outcome.runaway for trials in runs for trial in trials)
        failures = {tuple(trial.failed for trial in trials) for trials in runs}
        assert 2 <= len(failures) == len(sources)
        assert all(map(any, failures))


def test_serve_follows_the_setting(course):
    site = LiveSite(course, "en")
    assert site.refresh() is None
    assert bundled(site.contents)["top"].shows_repair
    (course / "course.toml").write_text("format = 1\nshow_repair = false\n")
    assert site.refresh() is None
    assert not bundled(site.contents)["top"].shows_repair
    (course / "course.toml").write_text('format = 1\nshow_repair = "no"\n')
    assert b"show_repair" in site.refresh()
