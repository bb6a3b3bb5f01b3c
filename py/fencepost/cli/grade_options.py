"""The options that only `fencepost grade` has."""

from __future__ import annotations

from enum import Enum
from pathlib import Path
from typing import Annotated, get_args

import typer

from ..reports.formats import Format
from ..submissions.model import Layout
from .help import helped

MAX_JOBS = 256
# Typer takes no Literal in a list.
FormatName = Enum("FormatName", {name: name for name in get_args(Format)})  # type: ignore[misc]

PathsArgument = Annotated[
    list[Path],
    typer.Argument(
        metavar="PATH...",
        help=helped(
            "Submissions: files, notebooks, folders or zips.",
            "제출물입니다. 파일, 노트북, 폴더, zip을 지정할 수 있습니다.",
        ),
    ),
]
FormatsOption = Annotated[
    list[FormatName] | None,
    typer.Option(
        "--format",
        case_sensitive=False,
        help=helped(
            "What to write, to the --out that suits it. Default: what the extension of --out says, or else text.",
            "출력 형식입니다. 확장자가 맞는 --out에 씁니다. 지정하지 않으면 --out의 확장자를 따르고, 그것도 없으면 text입니다.",
        ),
    ),
]
OutsOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--out",
        metavar="FILE",
        help=helped(
            "Write here. Repeat it for several reports. Feedback goes to a folder or a .zip. Default: standard output.",
            "저장할 파일입니다. 여러 번 지정하면 보고서를 여러 개 만듭니다. 피드백은 폴더나 .zip에 씁니다. 기본값은 표준 출력입니다.",
        ),
    ),
]
RosterOption = Annotated[
    Path | None,
    typer.Option(
        "--roster",
        "--worksheet",
        metavar="FILE",
        help=helped(
            "The class list: Canvas's gradebook export, Moodle's grading worksheet, or a CSV or .xlsx of names and numbers.",
            "학습자 명단입니다. Canvas에서 내보낸 성적표, Moodle 채점 워크시트, 이름과 학번이 든 CSV나 .xlsx를 쓸 수 있습니다.",
        ),
    ),
]
ColumnOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help=helped(
            "The Canvas column for the grades, or the Moodle column for the comments.",
            "성적을 넣을 Canvas 열, 또는 피드백을 넣을 Moodle 열입니다.",
        ),
    ),
]
LayoutOption = Annotated[
    Layout | None,
    typer.Option(
        case_sensitive=False,
        help=helped(
            "How files map to learners. Default: recognised from the names.",
            "파일을 학습자에게 연결하는 방식입니다. 지정하지 않으면 이름을 보고 알아냅니다.",
        ),
    ),
]
CompareOption = Annotated[
    Path | None,
    typer.Option(
        metavar="OLD.json",
        help=helped(
            "List whose marks differ from this earlier JSON report, and why.",
            "이전 JSON 보고서와 성적이 달라진 학습자와 그 이유를 보여 줍니다.",
        ),
    ),
]
ReplaceMarksOption = Annotated[
    bool,
    typer.Option(
        "--replace-marks",
        help=helped(
            "Overwrite different marks in the gradebook, also those given by hand.",
            "성적표에 이미 있는 다른 성적을 덮어씁니다. 직접 입력한 성적도 덮어씁니다.",
        ),
    ),
]
JobsOption = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        min=1,
        max=MAX_JOBS,
        help=helped(
            "Workers. Default: one for each core.",
            "작업 프로세스 수입니다. 기본값은 코어마다 하나입니다.",
        ),
    ),
]
RevealOption = Annotated[
    bool,
    typer.Option(
        "--reveal",
        help=helped(
            "Show hidden and private cases too. Not for learners' eyes.",
            "숨은 케이스와 비공개 케이스도 보여 줍니다. 학습자에게는 보이지 마세요.",
        ),
    ),
]
PublicOnlyOption = Annotated[
    bool,
    typer.Option(
        "--public-only",
        help=helped(
            "Leave out the private cases, as in a clone that has none. Not for marks.",
            "비공개 케이스를 빼고 채점합니다. 복제한 코스에서 쓰며, 성적용은 아닙니다.",
        ),
    ),
]
