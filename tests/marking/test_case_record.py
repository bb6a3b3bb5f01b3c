from fencepost.exercise.case_record import missing_case_files, record_case_files


def test_a_case_file_that_was_emptied_counts_as_missing(tmp_path):
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases/private.txt").write_text(">>> f(1)\n")
    record_case_files(tmp_path)
    assert missing_case_files(tmp_path) == []
    (tmp_path / "cases/private.txt").write_text("")
    [problem] = missing_case_files(tmp_path)
    assert problem.place.en.endswith("cases/private.txt")
