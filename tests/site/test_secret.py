"""A site that does not hold the answer."""

import base64
import gzip
import html
import json
import lzma
import re
import shlex
import shutil
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import chain
from random import Random
from zipfile import ZipFile

import pytest
from homework import OWN_TOTAL, PEAK, PEAK_CASES
from judging import new_oracle, reference, write_exercise
from support import contents, fencepost

from fencepost.authoring.giveaways import giveaways
from fencepost.browser.api import Api
from fencepost.edits.mutants import mutants_of
from fencepost.exercise.bundle import from_bundle
from fencepost.exercise.course import find_exercise, load_course
from fencepost.exercise.lesson_links import lesson_links
from fencepost.feedback.grade import grade
from fencepost.locate import locate
from fencepost.model.protocol import run_sync
from fencepost.site.live import LiveSite

NAMES = [
    "account",
    "basket",
    "clip",
    "consume",
    "fare",
    "keep_top",
    "peak",
    "sales",
    "shop",
    "till",
]
ASSIGNED = 'format = 1\n[[assignment]]\nid = "hw"\npoints = {peak = 10}\n'


def bundles(files):
    found = (data.decode() for path, data in files.items() if re.search(r"course/\w+\.txt$", path))
    return {from_bundle(bundle).id: bundle for bundle in found}


def strings_in(value):
    """At any depth, also inside JSON that is itself in a string."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for item in value:
            yield from strings_in(item)
    elif isinstance(value, str):
        yield value
        yield html.unescape(re.sub(r"<[^>]*>", "", value))


def unpacked(data):
    """The bytes, and all that they decode to, found without Fencepost's help.

    Bytecode and a memory snapshot hold their names and strings as plain text.
    """
    yield data
    if data.startswith(b"PK"):
        with ZipFile(BytesIO(data)) as archive:
            for name in archive.namelist():
                yield from unpacked(archive.read(name))
    from_base64 = partial(base64.b64decode, validate=True)
    for decode in (gzip.decompress, lzma.decompress, zlib.decompress, from_base64):
        with suppress(OSError, lzma.LZMAError, zlib.error, ValueError):
            yield from unpacked(decode(data)) if data else ()
    with suppress(ValueError):
        yield from (text.encode(errors="replace") for text in strings_in(json.loads(data)))


def dug_out(files):
    """Less its spaces."""
    return b"".join(chain.from_iterable(map(unpacked, files))).translate(None, b" \t\r\n")


def is_answer_in(files):
    """Of `peak`. Only the course's own part of the site is searched, which is quick."""
    return b"zqmark" in dug_out(data for path, data in files.items() if "course/" in path)


def secrets_of(exercise):
    """The telling lines of each file that is not meant for learners, and all of each mistake."""
    files = exercise.sources | {
        f"{stem}/{path}": text for stem, each in exercise.modules.items() for path, text in each
    }
    given = [text for stem, text in files.items() if stem.startswith(("starter", "checker"))]
    given = "".join("".join([*given, *exercise.lessons.values()]).split())
    texts = list(files.values())
    for mistake in exercise.mistakes:
        texts += [mistake.look.en, *(new for patch in mistake.variants for _, new in patch)]
    lines = {"".join(line.split()) for text in texts for line in text.splitlines()}
    lines = {line for line in lines if not line.startswith(("def", "from"))}  # cases need those
    return {line.encode() for line in lines if len(line) > 20 and line not in given}


@pytest.fixture(scope="module")
def site(homework_site):
    return contents(homework_site)


@pytest.fixture
def small(tmp_path):
    """One exercise, in an assignment."""
    (tmp_path / "course.toml").write_text(ASSIGNED)
    return write_exercise(tmp_path / "exercises/peak", PEAK, PEAK_CASES)


def built(folder):
    course = folder.parent.parent
    run = fencepost("build", "--course", course, "--out", course / "site")
    return run, contents(course / "site")


def test_no_answer_can_be_dug_out_of_any_byte_of_the_site(homework, site):
    found = dug_out(site.values())
    assert sorted(bundles(site)) == sorted([*NAMES, "test-basket"])
    assert b"test_tax_is_added" in found  # in a bundle, in base64, compressed, in JSON
    assert b"Oracle._answer_cases" in found  # in bytecode
    assert b"zqmark" not in found
    for exercise in load_course(homework):
        if not exercise.tests_for:  # or else its secrets are those of the exercise that it tests
            assert [line for line in secrets_of(exercise) if line in found] == []
        on_site = from_bundle(bundles(site)[exercise.id])
        assert (on_site.mistakes, on_site.mutants) == ((), ())


def test_the_page_cannot_ask_for_the_answer(site):
    api = Api(runner=None)
    run_sync(api.handle(json.dumps({"op": "open", "bundle": bundles(site)["consume"]})))
    for op in ("answer", "read", "try", "expose"):
        request = {"op": op, "exercise": "consume", "text": "{}", "options": {}, "source": ""}
        assert "does not hold the answer" in run_sync(api.handle(json.dumps(request)))


@pytest.mark.parametrize("name", NAMES)
def test_verdicts_are_those_of_a_published_site(name, homework, site, sandbox):
    exercise = find_exercise(homework, name).public()
    published, secret = new_oracle(exercise), new_oracle(from_bundle(bundles(site)[name]))
    mutants = mutants_of(exercise)
    sources = [exercise.solution("reference"), exercise.solution("starter")]
    sources += map(exercise.mutated, Random(0).sample(mutants, min(len(mutants), 4)))
    for source in sources:
        one, other = (run_sync(grade(o, source, sandbox.runner())) for o in (published, secret))
        assert (one.status, one.score, one.cases) == (other.status, other.score, other.cases)
        assert other.counterexample or not one.counterexample


def test_the_search_that_counts_for_the_score_has_the_same_inputs(homework, site):
    exercise = find_exercise(homework, "consume")
    published, secret = new_oracle(exercise), new_oracle(from_bundle(bundles(site)["consume"]))
    one, other = ([(p.snippet, p.wanted) for p in o.generated(0, 160)] for o in (published, secret))
    assert one == other


def test_a_program_still_does_in_place_of_the_function(site, sandbox):
    oracle = new_oracle(from_bundle(bundles(site)["consume"]))
    driver = "\nimport json\nprint(line(run(**json.loads(input()))))\n"
    program = reference().replace("def consume(", "def run(") + driver
    assert run_sync(grade(oracle, program, sandbox.runner())).status == "passed"
    wrong = run_sync(grade(oracle, program.replace("] > limits", "] >= limits"), sandbox.runner()))
    assert wrong.status == "failed"
    assert len(wrong.counterexample.args["events"]) <= 2


def test_a_learner_gets_a_small_input_a_line_and_the_interface(site, sandbox):
    oracle = new_oracle(from_bundle(bundles(site)["basket"]))

    def report(source):
        return run_sync(grade(oracle, source, sandbox.runner()))

    slip = OWN_TOTAL.replace("< 0", "< -1")
    assert report(OWN_TOTAL).status == "passed"
    assert report(slip).counterexample.code == "total([5, -1])"
    assert run_sync(locate(oracle, slip, sandbox.runner())).lines == (2,)
    assert "`def total(prices, limit=...):`" in report("x = 1").summary.en
    assert "misspelt-key" in [
        f.kind for f in report(OWN_TOTAL.replace('"free"', '"Free"')).findings
    ]


def test_serve_keeps_the_secret_and_follows_the_assignment_and_the_setting(small):
    site, course = LiveSite(small.parent.parent, "en"), small.parent.parent / "course.toml"

    def is_published():
        assert site.refresh() is None
        return is_answer_in(site.contents)

    def cases():
        return re.search(rb'"cases":"[^"]+"', site.contents["index.html"])[0]

    assert not is_published()
    before = cases()
    (small / "exercise.toml").write_text("format = 1\npublish_answer = true\n")
    assert is_published()
    assert cases() == before
    course.write_text("format = 1\n")
    (small / "exercise.toml").write_text("format = 1\n")
    assert is_published()
    course.write_text(ASSIGNED)
    assert not is_published()
    course.write_text("format = 1\n")
    (small / "exercise.toml").write_text("format = 1\npublish_answer = false\n")
    assert not is_published()


def test_a_rebuild_leaves_nothing_of_an_answer_that_was_published(small):
    (small / "exercise.toml").write_text("format = 1\npublish_answer = true\n")
    assert is_answer_in(built(small)[1])
    (small / "exercise.toml").unlink()
    run, files = built(small)
    assert "holds no answer to: peak" in run.stderr
    assert not is_answer_in(files)


RENAMED = PEAK.replace("def peak", "def right").replace(" = ", "=")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("lesson.en.md", f"# Peak\n\n```python\n{PEAK}```\n"),
        ("helpers.py", RENAMED),
        ("files/old/copy.py", PEAK),
        ("notes.txt", RENAMED),
        ("checker.py", "from .reference import peak as right\ndef peak(a, b, c): return a == b\n"),
    ],
)
def test_a_file_that_would_give_the_answer_away_is_named(small, path, text):
    (small / "lesson.en.md").write_text("# Peak\n\n[Notes](notes.txt)\n")
    (small / "notes.txt").write_text("Read the lesson.")
    (small / path).parent.mkdir(parents=True, exist_ok=True)
    (small / path).write_text(text)
    site = LiveSite(small.parent.parent, "en")
    assert re.search(rf"peak/{path}.*publish_answer = true", site.refresh().decode())
    assert not site.contents


def test_build_and_check_refuse_it_too(small):
    (small / "helpers.py").write_text(RENAMED)
    run, files = built(small)
    checked = fencepost("check", "--course", small.parent.parent, "--seconds", 0)
    assert (run.returncode, checked.returncode, files) == (2, 2, {})
    assert "peak/helpers.py" in run.stderr
    assert "peak/helpers.py" in checked.stdout


@pytest.mark.parametrize("module", ["main.py", "tax.py"])
def test_a_copy_of_one_module_of_a_project_is_named(homework, tmp_path, module):
    exercise = find_exercise(homework, "till")
    copy = {"old.py": (homework / "exercises/till/reference" / module).read_bytes()}
    [problem] = giveaways(replace(exercise, kept=replace(exercise.kept, public=copy)), tmp_path)
    assert problem.place.en == "till/tests/old.py"


def test_a_lesson_cannot_link_into_a_projects_reference(homework, tmp_path):
    folder = shutil.copytree(homework / "exercises/shop", tmp_path / "shop")
    exercise = replace(find_exercise(homework, "shop"), lessons={"en": "[x](reference/main.py)"})
    links = lesson_links(exercise, folder)
    assert not links.files
    assert "never published" in links.problems[0].text().en


def test_check_offers_private_cases_that_the_site_does_not_hold(small):
    def check():
        return fencepost("check", "--course", small.parent.parent, "--seconds", 0).stdout

    _, before = built(small)
    said = check()
    commands = [shlex.split(line) for line in said.splitlines() if "--tier private" in line]
    assert "`hw` has no private case" in said
    assert len(commands) == 3
    for command in commands:
        code = command[command.index("--code") + 1]
        assert code not in from_bundle(bundles(before)["peak"]).stock.results
        assert fencepost(*command[1:]).returncode == 0
    assert "no private case" not in check()
    assert built(small)[1] == before
