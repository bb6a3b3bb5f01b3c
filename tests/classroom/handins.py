"""Makes the folders and zips that learners hand in."""

import io
import zipfile

WORK = "def consume(events, limits):\n    return 1\n"
OTHER = "def consume(events, limits):\n    return 2\n"


def files(folder, contents):
    """A name that ends with a slash is an empty folder."""
    for name, data in contents.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def zipped(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in contents.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


CORRECT = """\
def consume(events, limits):
    used = dict.fromkeys(("calls", "tokens", "seconds"), 0)
    for index, event in enumerate(events):
        for name in used:
            if used[name] + event[name] > limits[name]:
                return name, index, used
        for name in used:
            used[name] += event[name]
        last = [each["failure"] for each in events[: index + 1][-3:]]
        if event["failure"] and last == [event["failure"]] * 3:
            return "repeat", index + 1, used
    return "ready", len(events), used
"""
ON_THE_LIMIT = CORRECT.replace("> limits", ">= limits")
