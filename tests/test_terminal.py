from unicodedata import normalize

import pytest

from fencepost.terminal import aligned


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_columns_line_up_after_hangul_and_accents(form):
    rows = [[normalize(form, name), "|"] for name in ("순서", "café", "abcde")]
    lines = [normalize("NFC", line) for line in aligned(rows)]
    assert lines == ["순서   |", "café   |", "abcde  |"]
