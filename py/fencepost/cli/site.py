"""`fencepost build` and `fencepost serve`."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from ..authoring.for_site import all_for_site
from ..exercise.course import EXERCISES, course_faults, exercise_folders, load_course
from ..problems import InputError, raise_any
from ..sandbox.host import Sandbox
from ..site.contents import assemble, publish_all, read_manifest
from ..site.folder import write_site
from ..site.live import LiveSite
from ..site.server import open_server
from ..text import Text
from .common import CourseOption, LangOption, require_fair, say
from .help import option

_OUT = option("The folder to write.", "사이트를 만들 폴더.", "--out", metavar="DIR")
_PORT = option(
    "Default: the first free one from 8000.",
    "기본값: 8000번부터 찾은 첫 빈 포트.",
    min=0,
    max=65535,
    metavar="N",
)


def build(out: Annotated[Path, _OUT], course: CourseOption = None, lang: LangOption = "en") -> None:
    if course and out.resolve().is_relative_to((course / EXERCISES).resolve()):
        raise InputError.of(
            "A site here would be taken for an exercise. Give --out another folder.",
            "여기에 사이트를 만들면 연습문제로 오인됩니다. --out에 다른 폴더를 지정하세요.",
            place=str(out),
        )
    raise_any(course_faults(course))
    exercises = load_course(course)
    require_fair(exercises, course, lang)
    if course:
        exercises = all_for_site(exercises, course, Sandbox(lang))
    published = publish_all(exercises, course)
    write_site(assemble(published, course), out)
    for warning in (warning for exercise in published for warning in exercise.warnings):
        say(warning.text(), lang)
    if secret := ", ".join(each.id for each in exercises if each.stock):
        kept_back = Text(
            f"The site holds no answer to: {secret}. To publish one, set `publish_answer = true` in its exercise.toml and build again.",
            f"다음 연습문제의 답은 사이트에 넣지 않았습니다: {secret}. 공개하려면 exercise.toml에 `publish_answer = true`를 적고 다시 빌드하세요.",
        )
        say(kept_back, lang)
    done = Text(
        f"The site is in {out}. Upload that folder to any static host.",
        f"{out} 폴더에 사이트를 만들었습니다. 이 폴더를 정적 호스팅에 올리세요.",
    )
    say(done, lang)


def serve(
    port: Annotated[int | None, _PORT] = None, course: CourseOption = None, lang: LangOption = "en"
) -> None:
    # No edit would mend a missing course or missing assets, so these end the command.
    exercise_folders(course)
    read_manifest()
    site = LiveSite(course, lang)
    with open_server(site, port) as server, suppress(KeyboardInterrupt):
        site.refresh()
        print(server.url, flush=True)
        hint = Text(
            "Open that address in a browser. Ctrl-C stops the server.",
            "브라우저에서 위 주소를 여세요. Ctrl-C를 누르면 서버가 멈춥니다.",
        )
        say(hint, lang)
        server.serve_forever()
