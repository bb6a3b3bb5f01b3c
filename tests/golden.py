"""What tests/corpus/golden.json keeps of each report. Run this file to write it anew."""

import json
import sys

from judging import oracle_of
from support import CORPUS, read_json

from fencepost.feedback.grade import grade
from fencepost.model.protocol import run_sync
from fencepost.sandbox.host import Sandbox


def gist(report):
    return [report.status, report.score, report.mistake, report.summary.en]


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    sandbox, rows = Sandbox(), []
    for name in read_json(CORPUS / "labels.json"):
        source = (CORPUS / name).read_text(encoding="utf-8")
        report = run_sync(grade(oracle_of(name.split("/")[0]), source, sandbox.runner()))
        rows.append(f"{json.dumps(name)}: {json.dumps(gist(report), ensure_ascii=False)}")
    (CORPUS / "golden.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
