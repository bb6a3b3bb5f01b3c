"""The part of the installed IPython that reads a notebook's cells. It needs nothing else of it."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

from ..problems import InputError

_MODULES = ("IPython/core/inputtransformer2.py", "IPython/utils/tokenutil.py")
_PACKAGES = ("IPython/__init__.py", "IPython/core/__init__.py", "IPython/utils/__init__.py")


def transformer_files() -> dict[str, bytes]:
    """By path. The packages are left empty, as IPython's own import all the rest of it."""
    spec = find_spec("IPython")
    if not (spec and spec.origin):
        raise InputError.of(
            "IPython is not installed. Install Fencepost again, with its dependencies.",
            "IPython이 설치되어 있지 않습니다. Fencepost를 의존 패키지와 함께 다시 설치하세요.",
        )
    installed = Path(spec.origin).parent.parent
    modules = {path: (installed / path).read_bytes() for path in _MODULES}
    return dict.fromkeys(_PACKAGES, b"") | modules
