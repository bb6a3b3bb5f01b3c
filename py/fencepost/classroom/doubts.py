"""What to tell the instructor where files could be read in two ways, or are left out."""

from __future__ import annotations

from collections.abc import Sequence

from ..text import Text
from .choose import listed


def stray(path: str) -> Text:
    return Text(
        f"{path}: skipped, as it is not a .py file.", f"{path}: .py 파일이 아니어서 건너뜁니다."
    )


def not_canvas(paths: Sequence[str]) -> Text:
    names = listed(paths, most=3)
    return Text(
        f"{names}: each is taken for a different learner's. If they are one Canvas user's, grade only the file that counts.",
        f"{names}: 서로 다른 학습자의 파일로 읽었습니다. Canvas 사용자 한 명의 파일이라면 채점할 파일만 지정하세요.",
    )


def shared(path: str) -> Text:
    return Text(
        f"{path}: taken for a folder that learners share, so each program has a row. If it is one learner's, give a class list with --roster.",
        f"{path}: 여러 학습자가 함께 쓰는 폴더로 보고 프로그램마다 행을 만들었습니다. 한 명의 폴더라면 --roster로 명단을 지정하세요.",
    )


def one_learners(path: str, others: Sequence[str]) -> Text:
    names = ", ".join(others)
    return Text(
        f"{path}: taken for one learner's folder, so these have no row: {names}. If they are other learners', grade this folder by itself, or give a class list with --roster.",
        f"{path}: 학습자 한 명의 폴더로 보아 다음 항목에는 행이 없습니다: {names}. 다른 학습자의 것이라면 이 폴더만 따로 채점하거나 --roster로 명단을 지정하세요.",
    )
