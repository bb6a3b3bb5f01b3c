"""The options of `fencepost grade`, some of which `export` shares."""

from __future__ import annotations

from enum import Enum
from pathlib import Path
from typing import Annotated, get_args

from ..reports.formats import Format
from ..submissions.model import Layout
from .help import argument, option
from .marking import BUILT_IN_NAME

MAX_JOBS = 256
MAX_SEARCH = 100_000
# Typer takes no Literal in a list.
FormatName = Enum("FormatName", {name: name for name in get_args(Format)})  # type: ignore[misc]

Exercise = Annotated[
    str, argument("EXERCISE", "An exercise's or an assignment's id.", "연습문제나 과제의 id입니다.")
]
Course = Annotated[
    str | None,
    option(
        f"A course folder, or `{BUILT_IN_NAME}`. Needed if a course is in or beside this folder.",
        f"코스 폴더 또는 `{BUILT_IN_NAME}`(내장 연습문제)입니다. 현재 폴더 가까이에 코스가 있으면 꼭 지정해야 합니다.",
        "--course",
        metavar="DIR",
    ),
]
Search = Annotated[
    int,
    option(
        "Generated inputs to try; 0 means cases only.",
        "생성해서 시험할 입력의 수입니다. 0이면 케이스만 씁니다.",
        metavar="N",
        min=0,
        max=MAX_SEARCH,
    ),
]
Seed = Annotated[
    int,
    option("The seed of the generated inputs.", "입력을 생성할 때 쓰는 시드입니다.", metavar="N"),
]
Locate = Annotated[
    bool,
    option(
        "Also look for the smallest repair of failing code. Feedback names its line and kind.",
        "실패한 코드를 고치는 가장 작은 수정도 찾습니다. 피드백에는 그 줄과 수정의 종류만 나옵니다.",
        "--locate",
    ),
]
Paths = Annotated[
    list[Path],
    argument(
        "PATH...",
        "Submissions: files, notebooks, folders or zips.",
        "제출물입니다. 파일, 노트북, 폴더, zip을 지정할 수 있습니다.",
    ),
]
Formats = Annotated[
    list[FormatName] | None,
    option(
        "What to write, to the --out that suits it. Default: what the extension of --out says, or else text.",
        "출력 형식입니다. 확장자가 맞는 --out에 씁니다. 지정하지 않으면 --out의 확장자를 따르고, 그것도 없으면 text입니다.",
        "--format",
        case_sensitive=False,
    ),
]
Outs = Annotated[
    list[Path] | None,
    option(
        "Write here. Repeat it for several reports. Feedback goes to a folder or a .zip. Default: standard output.",
        "저장할 파일입니다. 여러 번 지정하면 보고서를 여러 개 만듭니다. 피드백은 폴더나 .zip에 씁니다. 기본값은 표준 출력입니다.",
        "--out",
        metavar="FILE",
    ),
]
Roster = Annotated[
    Path | None,
    option(
        "The class list: Canvas's gradebook export, Moodle's grading worksheet, or a CSV or .xlsx of names and numbers.",
        "학습자 명단입니다. Canvas에서 내보낸 성적표, Moodle 채점 워크시트, 이름과 학번이 든 CSV나 .xlsx를 쓸 수 있습니다.",
        "--roster",
        "--worksheet",
        metavar="FILE",
    ),
]
Column = Annotated[
    str | None,
    option(
        "The Canvas column for the grades, or the Moodle column for the comments.",
        "성적을 넣을 Canvas 열, 또는 피드백을 넣을 Moodle 열입니다.",
        metavar="NAME",
    ),
]
AskedLayout = Annotated[
    Layout | None,
    option(
        "How files map to learners. Default: recognised from the names.",
        "파일을 학습자에게 연결하는 방식입니다. 지정하지 않으면 이름을 보고 알아냅니다.",
        case_sensitive=False,
    ),
]
Compare = Annotated[
    Path | None,
    option(
        "List whose marks differ from this earlier JSON report, and why.",
        "이전 JSON 보고서와 성적이 달라진 학습자와 그 이유를 보여 줍니다.",
        metavar="OLD.json",
    ),
]
ReplaceMarks = Annotated[
    bool,
    option(
        "Overwrite different marks in the gradebook, also those given by hand.",
        "성적표에 이미 있는 다른 성적을 덮어씁니다. 직접 입력한 성적도 덮어씁니다.",
        "--replace-marks",
    ),
]
Jobs = Annotated[
    int | None,
    option(
        "Workers. Default: one for each core.",
        "작업 프로세스 수입니다. 기본값은 코어마다 하나입니다.",
        metavar="N",
        min=1,
        max=MAX_JOBS,
    ),
]
Reveal = Annotated[
    bool,
    option(
        "Show hidden and private cases too. Not for learners' eyes.",
        "숨은 케이스와 비공개 케이스도 보여 줍니다. 학습자에게는 보이지 마세요.",
        "--reveal",
    ),
]
PublicOnly = Annotated[
    bool,
    option(
        "Leave out the private cases, as in a clone that has none. Not for marks.",
        "비공개 케이스를 빼고 채점합니다. 복제한 코스에서 쓰며, 성적용은 아닙니다.",
        "--public-only",
    ),
]
