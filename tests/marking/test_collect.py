import gc
import io
import os
import unicodedata
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marking.handins import CONSUME, OTHER, WORK, collected, files, work, zipped
from support import SAMPLES

from fencepost.problems import InputError
from fencepost.submissions import tree, zips
from fencepost.submissions.model import Learner

HELPER = "def helper():\n    pass\n"


def rows(*paths):
    """Each learner's name, with the source or the kind of trouble."""
    found, _ = collected(*paths)
    return [(each.learner.name, work(each)) for each in found]


@pytest.fixture(params=["folder", "zip"])
def handed_in(request, tmp_path):
    def make(contents):
        if request.param == "folder":
            return files(tmp_path / "class", contents)
        return files(tmp_path, {"class.zip": zipped(contents)}) / "class.zip"

    return make


@pytest.mark.parametrize("folder", ["submissions", "submissions/consume", "trouble"])
def test_plain_folders_give_one_row_for_each_python_file(folder):
    expected = sorted(path.as_posix() for path in (SAMPLES / folder).rglob("*.py"))
    assert [each.name for each in collected(SAMPLES / folder)[0]] == expected


def test_a_stray_file_is_named_but_gets_no_row(handed_in):
    path = handed_in({"kim.py": WORK, "expected.json": "{}", ".DS_Store": "x"})
    [_], warnings = collected(path)
    assert [text.split(":")[0] for text in warnings] == [f"{path}/expected.json"]


def test_code_in_another_form_gets_a_row(handed_in):
    path = handed_in({"kim.PY": WORK, "lee.ipynb": "{}", "oh.py.txt": WORK, "kim.ipynb": "{}"})
    assert [kind for _, kind in rows(path)] == [WORK, "unreadable", "unreadable"]


def test_a_folder_for_each_learner_gives_a_row_for_each(handed_in):
    path = handed_in(
        {
            "ahn/": "",
            "bae/report.pdf": "x",
            "cho/consume.py": WORK,
            "cho/audit.py": HELPER,
            "do/src/consume.py": WORK,
            "do/tests/test_it.py": HELPER,
            "do/docs/notes.txt": "x",
            "eom/consume.py": WORK,
            "eom/consume (1).py": OTHER,
            "gil/hw.py": WORK,
            "gil/utils.py": HELPER,
            "han/consume.py": "\n",
            "im/work.zip": zipped({"consume.py": WORK, "plot.py": HELPER}),
        }
    )
    assert rows(path) == [
        ("ahn", "missing"),
        ("bae", "unreadable"),
        ("cho", WORK),
        ("do", WORK),
        ("eom", "doubled"),
        ("gil", WORK),
        ("han", "missing"),
        ("im", WORK),
    ]
    assert "report.pdf" in collected(path)[0][1].work["consume"].source.message.en


@pytest.mark.parametrize(
    "contents",
    [
        {"a/consume.py": WORK, "a/kim.py": OTHER, "a/broken.py": HELPER},
        {"a/kim/consume.py": WORK, "a/lee/consume.py": WORK, "a/consume.py": WORK},
        {"a/kim/consume.py": WORK, "a/lee/report.pdf": "x"},
        {"a/consume_1.py": WORK, "a/consume_2.py": OTHER},
        {"a/kim.py": WORK, "b/kim.py": WORK},
        {"a/code/kim/consume.py": WORK, "a/code/lee/consume.py": WORK},
        {"hw_1_2_kim.py": WORK, "hw_1_2_lee.py": OTHER},
        {"kim_2027_1_consume.py": WORK, "lee_2027_1_consume.py": OTHER},
        {"all.zip": zipped({"kim.py": WORK}), "lee.py": WORK},
    ],
)
def test_learners_who_share_a_folder_are_never_merged(handed_in, contents):
    assert len(rows(handed_in(contents))) == len(contents)


@pytest.mark.parametrize("name", ["{}/consume.py", "{}_assignsubmission_file/consume.py"])
def test_a_download_alone_in_a_subfolder_is_still_a_class(handed_in, name):
    download = zipped({name.format(each): WORK for each in ("Kim_1", "Lee_2")})
    assert len(rows(handed_in({"week1/download.zip": download, "data/a.csv": "x"}))) == 2


def test_a_canvas_download_gives_a_row_for_each_user(handed_in):
    path = handed_in(
        {
            "김민지_11_901_consume-1.py": WORK,
            "김민지_LATE_12_902_consume.py": OTHER,
            "lee_13_903_scratch.py": HELPER,
            "lee_13_904_consume.py": WORK,
            "park_14_905_consume.py": WORK,
            "park_14_906_consume-1.py": OTHER,
            "seo_15_907_work.zip": zipped({"work/consume.py": WORK, "__MACOSX/._consume.py": "x"}),
            "yoo_16_text.html": "<p>",
            "yun_17_908_consume.py": CONSUME.exercises[0].sources["starter"],
            "yun_17_909_mine.py": WORK,
            "LATE_anon_aB3dE_910_consume.py": WORK,
        }
    )
    found = {each.learner.id: each for each in collected(path)[0]}
    assert {id: work(each) for id, each in found.items()} == {
        **dict.fromkeys(["", "11", "13", "15", "17"], WORK),
        "12": OTHER,
        "14": "doubled",
        "16": "unreadable",
    }
    assert {id for id, each in found.items() if each.late} == {"", "12"}
    assert found["12"].learner == Learner("김민지", "12", "canvas")
    assert "scratch.py" in found["13"].note.en


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_a_moodle_download_gives_a_row_for_each_participant(handed_in, joint):
    path = handed_in(
        {
            f"Min Kim_7_assignsubmission_file{joint}consume.py": WORK,
            f"Min Kim_7_assignsubmission_onlinetext{joint}onlinetext.html": "<p>",
            f"Min Kim_8_assignsubmission_file{joint}hw.py": OTHER,
            f"Min Kim_8_assignsubmission_file{joint}plot.py": HELPER,
        }
    )
    assert [(each.learner, work(each)) for each in collected(path)[0]] == [
        (Learner("Min Kim", "7", "moodle"), WORK),
        (Learner("Min Kim", "8", "moodle"), OTHER),
    ]


def test_a_learner_in_two_downloads_is_doubled_only_if_the_files_differ(tmp_path):
    files(tmp_path, {"a.zip": zipped({"kim_1_5_c.py": WORK, "lee_2_6_c.py": WORK})})
    files(tmp_path, {"b.zip": zipped({"kim_1_5_c.py": WORK, "lee_2_7_c.py": OTHER})})
    assert rows(tmp_path / "a.zip", tmp_path / "b.zip") == [("kim", WORK), ("lee", "doubled")]


def test_a_path_given_twice_counts_once(tmp_path):
    folder = files(tmp_path / "class", {"kim.py": WORK, "lee.py": WORK})
    assert len(rows(folder / "kim.py", folder, folder / "../class", folder / "kim.py")) == 2


def test_files_named_one_by_one_keep_their_order_and_their_folders_names(tmp_path):
    files(tmp_path, {"kim/consume.py": WORK, "lee/consume.py": OTHER})
    assert rows(tmp_path / "lee/consume.py", tmp_path / "kim") == [("lee", OTHER), ("kim", WORK)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_source_reads_the_same_however_it_was_saved(handed_in, encoding, newline):
    source = "# 한도를 넘기 전에 멈춥니다\n" + WORK.strip()
    path = handed_in({"kim.py": source.replace("\n", newline).encode(encoding)})
    assert rows(path) == [("kim", source)]


@pytest.mark.parametrize(
    "name",
    ["김민지".encode("cp949"), "김민지".encode(), unicodedata.normalize("NFD", "김민지").encode()],
)
def test_hangul_names_survive_a_zip_that_does_not_flag_them(tmp_path, name):
    stand_in = "Q" * len(name)
    data = zipped({f"{stand_in}.py": WORK}).replace(stand_in.encode(), name)
    assert rows(files(tmp_path, {"class.zip": data}) / "class.zip") == [("김민지", WORK)]


def test_a_link_in_a_folder_is_reported_and_not_followed(tmp_path):
    files(tmp_path, {"answer.py": WORK, "class/kim.py": OTHER})
    (tmp_path / "class/lee.py").symlink_to(tmp_path / "answer.py")
    (tmp_path / "class/loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "class/pipe.py")
    assert [kind for _, kind in rows(tmp_path / "class")] == [OTHER, *["unreadable"] * 3]
    assert rows(tmp_path / "class/lee.py") == [("lee", WORK)]


def test_names_that_climb_out_of_a_zip_write_nothing(tmp_path):
    files(
        tmp_path, {"in/class.zip": zipped({"../kim.py": WORK, "/lee.py": WORK, "a\\oh.py": WORK})}
    )
    assert [kind for _, kind in rows(tmp_path / "in/class.zip")] == [WORK] * 3
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "class.zip"]


def test_two_members_of_one_name_are_doubled(tmp_path):
    data = zipped({"kim.py": WORK, "QQQ.py": OTHER}).replace(b"QQQ", b"kim")
    assert rows(files(tmp_path, {"class.zip": data}) / "class.zip") == [("kim", "doubled")]


def test_a_bad_member_costs_only_its_own_row(tmp_path):
    nested = zipped({"consume.py": WORK})
    for _ in range(tree.MAX_ZIP_DEPTH):
        nested = zipped({"again.zip": nested})
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("binary.py", b"\x00\x01\x02" * 50)
        archive.writestr("bomb.py", "#" * 30_000_000, zipfile.ZIP_DEFLATED)
        archive.writestr("bzip.py", WORK, zipfile.ZIP_BZIP2)
        archive.writestr("corrupt.py", "QQQQ")
        archive.writestr("deep.zip", nested)
        archive.writestr("locked.py", WORK)
        archive.getinfo("locked.py").flag_bits |= 1
        archive.writestr("not-a.zip", "text")
        archive.writestr("whole.py", WORK)
    files(tmp_path, {"class.zip": buffer.getvalue().replace(b"QQQQ", b"RRRR")})
    assert [kind for _, kind in rows(tmp_path / "class.zip")] == ["unreadable"] * 7 + [WORK]


@pytest.mark.parametrize("name", ["absent.py", "empty", "broken.zip"])
def test_a_path_with_no_submissions_is_an_error_that_names_it(tmp_path, name):
    files(tmp_path, {"empty/": "", "broken.zip": "text"})
    with pytest.raises(InputError, match=name):
        rows(tmp_path / name)


def test_a_zip_past_the_limit_of_entries_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(zips, "MAX_ENTRIES", 1)
    files(tmp_path, {"class.zip": zipped({"kim.py": WORK, "lee.py": WORK})})
    with pytest.raises(InputError, match="too much"):
        rows(tmp_path / "class.zip")


@given(st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_learners_damaged_zip_never_costs_a_classmate_their_row(tmp_path_factory, damage):
    data = bytearray(zipped({"work/consume.py": WORK, "work/과제.py": HELPER}))
    for position, byte in damage:
        data[position % len(data)] = byte
    folder = Path(tmp_path_factory.mktemp("class"))
    files(folder, {"kim_1_5_work.zip": bytes(data), "lee_2_6_consume.py": WORK})
    [(kim, _), lee] = rows(folder)
    assert (kim, lee) == ("kim", ("lee", WORK))


def test_a_class_may_have_more_zips_than_the_system_has_file_handles(tmp_path):
    import resource

    files(tmp_path, {f"{n}.zip": zipped({"consume.py": WORK}) for n in range(300)})
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))  # as on macOS
    gc.disable()
    try:
        assert [kind for _, kind in rows(tmp_path)] == [WORK] * 300
    finally:
        gc.enable()
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
