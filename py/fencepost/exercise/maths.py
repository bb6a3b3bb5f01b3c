"""LaTeX as MathML. Temml typesets it, in a JavaScript engine that comes with a Python package."""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path
from threading import local

from ..problems import InputError, Unfit

TEMML = Path(__file__).parents[1] / "site/assets/assets/temml"
"""Its script and its styles, which web/build/main.mjs writes."""

# `\allowbreak`, which `\pmod` uses, would leave the same trace as a line break that was ignored.
_RENDER = r"""temml.renderToString(dukpy.latex, {
    displayMode: dukpy.display, throwOnError: true, macros: {"\\allowbreak": ""},
})"""
_IGNORED_LINE_BREAK = "<mo></mo>"
_this_thread = local()


@lru_cache(maxsize=1024)
def mathml(latex: str, *, display: bool) -> str:
    """Raises Unfit, also where Temml would show less than the author wrote."""
    if re.search(r"(?<!\\)%.*\Z", latex):
        raise Unfit("For a percent sign, write `\\%`.", "퍼센트 기호는 `\\%`로 씁니다.")
    if re.search(r"\\(eq)?ref\b", latex):
        raise Unfit("Write the equation's number yourself.", "수식 번호는 직접 적으세요.")
    markup = _temml(latex, display)
    # LaTeX ignores `\\` outside an environment, but authors who know Jupyter expect a new line.
    if display and _IGNORED_LINE_BREAK in markup:
        markup = _temml(f"\\begin{{gathered}}{latex}\\end{{gathered}}", display)
    if display and _IGNORED_LINE_BREAK in markup:
        raise Unfit(
            "Start a new line with `\\\\`, outside any braces.",
            "줄은 중괄호 밖에서 `\\\\`로 바꾸세요.",
        )
    return markup


def _temml(latex: str, display: bool) -> str:
    import dukpy  # type: ignore[import-untyped]

    if not hasattr(_this_thread, "engine"):  # an engine must stay on the thread that made it
        engine = dukpy.JSInterpreter()
        engine.evaljs(_script())
        _this_thread.engine = engine
    try:
        return str(_this_thread.engine.evaljs(_RENDER, latex=latex, display=display))
    except dukpy.JSRuntimeError as error:
        first_words = re.split(r"\n| at position| at end of input", str(error))[0]
        cause = first_words.partition(":")[2].strip()
        raise Unfit(
            f"Correct it ({cause}); for a dollar sign, write `\\$`.",
            f"수식을 고치세요({cause}). 달러 기호는 `\\$`로 씁니다.",
        ) from None


def _script() -> str:
    try:
        return (TEMML / "temml.js").read_text(encoding="utf-8")
    except FileNotFoundError:
        raise InputError.of(
            "The typesetter has not been built. In the checkout, run: python3 build.py setup",
            "수식 조판기가 아직 빌드되지 않았습니다. 저장소에서 python3 build.py setup을 실행하세요.",
        ) from None
