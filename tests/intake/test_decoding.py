import io
import zipfile

import pytest
from support import SAMPLES

from fencepost.decoding import decode
from fencepost.problems import InputError

SOURCE = (SAMPLES / "trouble/guarded-main.py").read_text(encoding="utf-8")
FORMS = ["{}\r\nB\r\n", "calls,tokens,seconds,failure\r\n1,10,2,{}\r\n", "# {}\n" + SOURCE]
KOREAN = ["끝", "가", "값", "순서", "김철수", "똠방각하", "ㅋㅋ", "※참고", "로그1.txt"]
WESTERN = ["café", "Größe", "Müller", "año", "déjà vu", "€5", "“quoted”", "Soë Fösé"]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp949", KOREAN),
        ("cp1252", WESTERN),
        *[(name, KOREAN + WESTERN) for name in ("utf-8", "utf-8-sig", "utf-16")],
        *[(name, KOREAN) for name in ("utf-16-le", "utf-16-be")],
    ],
)
def test_short_files_and_source_code_decode_to_what_was_saved(encoding, words):
    texts = [form.replace("{}", word, 1) for form in FORMS for word in words]
    assert [decode(text.encode(encoding)) for text in texts] == texts


def test_a_stale_coding_line_does_not_override_utf_8():
    source = "# coding: cp1252\nname = 'café'\n"
    assert decode(source.encode()) == source


def test_an_empty_file_is_empty_text():
    assert [decode("".encode(name)) for name in ("utf-8", "utf-8-sig", "utf-16")] == [""] * 3


def test_a_workbook_is_refused_with_the_way_to_save_it():
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w", zipfile.ZIP_DEFLATED) as archive:
        cells = "".join(f"<c>{number**3}</c>" for number in range(500))
        archive.writestr(zipfile.ZipInfo("xl/sheet1.xml"), cells, zipfile.ZIP_DEFLATED)
    with pytest.raises(InputError, match="CSV UTF-8"):
        decode(workbook.getvalue())
