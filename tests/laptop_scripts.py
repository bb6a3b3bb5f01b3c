"""Scripts that print the same in the sandbox and in the page, each with what it prints."""

PRELUDE = """
import os, sys
folder = sys.modules.get("runner.folder") or sys.modules["fencepost.runner.folder"]
def refusal(work, *arguments):
    try:
        work(*arguments)
    except OSError as error:
        import errno
        return errno.errorcode[error.errno]
"""

FOLDER = {
    "the library's ways to use files work": (
        """
import csv, glob, gzip, pathlib, shutil, sqlite3, tempfile
pathlib.Path("a/b").mkdir(parents=True)
with open("a/b/표.csv", "w", newline="") as file:
    csv.writer(file).writerow(["김", 1])
shutil.copytree("a", "c")
shutil.move("c/b/표.csv", "d.csv")
shutil.rmtree("c")
os.chdir("a/b")
with tempfile.TemporaryDirectory() as place, open(f"{place}/x", "a+") as file:
    print(file.write("abc"), file.seek(1), file.read(), os.path.realpath("../../d.csv"))
os.chdir("../..")
for _ in range(2):
    with sqlite3.connect("data.db") as base:
        base.execute("create table if not exists t (n)")
        base.execute("insert into t values (2)")
print(sqlite3.connect("data.db").execute("select sum(n) from t").fetchone())
with gzip.open("z.gz", "wt") as file:
    file.write("packed")
print("nothing", file=open(os.devnull, "w"))
print(gzip.open("z.gz", "rt").read(), open("d.csv", "rb").read(), glob.glob("**/*.csv", recursive=True))
""",
        "3 1 bc /home/learner/d.csv\n(4,)\npacked b'\\xea\\xb9\\x80,1\\r\\n' ['d.csv', 'a/b/표.csv']",
    ),
    "names have a case and an order, and lines end as written": (
        """
for name in "b", "A", "a", "10", "9":
    open(name, "w").write(name + "\\n")
print(os.listdir(), open("A", "rb").read(), os.path.exists("B"), int(os.path.getmtime("a")) // 86400)
""",
        "['10', '9', 'A', 'a', 'b'] b'A\\n' False 20454",
    ),
    "mistakes raise what they raise on a laptop": (
        """
os.makedirs("d/e")
open("f", "w").close()
print(refusal(open, "none"), refusal(open, "d"), refusal(open, "f/x"), refusal(open, "f", "x"),
      refusal(os.rmdir, "d"), refusal(os.rename, "d", "d/e/d"), refusal(open, "x" * 300, "w"))
""",
        "ENOENT EISDIR ENOTDIR EEXIST ENOTEMPTY EINVAL ENAMETOOLONG",
    ),
    "nothing outside the folder can be changed, and nothing of the host is there": (
        """
print({refusal(open, path, "w") for path in ("../x", "/x", "/dev/x")},
      refusal(os.rename, os.getcwd(), "/tmp/x"), refusal(os.symlink, "/", "link"),
      [path for path in ("/etc", "/root", "/usr", "../../../bin") if os.path.exists(path)],
      os.listdir(), os.listdir("/tmp"), sorted(os.environ))
""",
        "{'EACCES'} EACCES EPERM [] [] [] ['HOME']",
    ),
    "the quota of bytes holds however a file grows": (
        """
import tempfile
def fill(file):
    while True: file.write(bytes(1 << 20))
def write_far_away(file):
    file.seek(1 << 40)
    file.write(b"x")
print(refusal(fill, open("a", "wb", 0)), os.path.getsize("a") == folder.MAX_BYTES)
print(refusal(open("/tmp/b", "wb", 0).write, b"x"))
os.remove("a")
with tempfile.TemporaryFile(buffering=0) as nameless:
    print(refusal(fill, nameless), refusal(open("c", "wb", 0).write, b"x"))
print(refusal(write_far_away, open("c", "wb", 0)), refusal(os.truncate, "c", 1 << 30))
print(open("c", "wb", 0).write(b"room again"))
""",
        "ENOSPC True\nENOSPC\nENOSPC ENOSPC\nENOSPC ENOSPC\n10",
    ),
    "the quota of files holds": (
        """
def fill():
    for number in range(10**6): os.mkdir(str(number)) if number % 2 else open(str(number), "w")
print(refusal(fill), len(os.listdir()) == folder.MAX_FILES)
""",
        "ENOSPC True",
    ),
    "a reset undoes everything, and what was written is known": (
        """
given = {"in.txt": b"1", "data/old.txt": b"2", "same.txt": b"3"}
folder.reset(given)
print(folder.written())
open("in.txt", "a").write("+")
os.remove("data/old.txt")
os.makedirs("out/empty")
os.chdir("out")
never_closed = open("new.txt", "w")
never_closed.write("new")
open("/tmp/scratch", "w")
print(folder.written())
folder.reset(given)
print(folder.written(), os.listdir(), os.listdir("/tmp"), open("in.txt").read())
""",
        "{}\n{'data/old.txt': None, 'in.txt': b'1+', 'out/new.txt': b'new'}\n"
        "{} ['data', 'in.txt', 'same.txt'] [] 1",
    ),
    "modules of the folder are imported afresh, and before the library's": (
        """
for number in b"1", b"2":
    folder.reset({name: b"n = " + number for name in ("one.py", "pack/two.py", "heapq.py")})
    import one, pack.two, heapq
    print(one.n, pack.two.n, heapq.n, folder.written())
folder.reset({})
import heapq
print(hasattr(heapq, "heappop"), "one" in sys.modules, "pack" in sys.modules)
""",
        "1 1 1 {}\n2 2 2 {}\nTrue False False",
    ),
    "endless recursion that uses files is still a RecursionError": (
        """
def search(path):
    return os.listdir(path) + search(path)
try:
    search(".")
except RecursionError:
    print("too deep")
""",
        "too deep",
    ),
}

WORLD = {
    "the clock is in UTC, and starts on the exercise's day": (
        """
import datetime, time
print(datetime.date.today(), datetime.datetime.fromtimestamp(1_700_000_000), time.tzname[0])
print(datetime.datetime(2020, 7, 1).timestamp(), time.mktime((2020, 7, 1, 0, 0, 0, 0, 0, -1)))
sys.modules[folder.__package__].world.start_clock("2031-03-04")
print(datetime.datetime.now().astimezone().strftime("%F %H %z"), time.localtime().tm_yday)
""",
        "2026-01-01 2023-11-14 22:13:20 UTC\n1593561600.0 1593561600.0\n2031-03-04 00 +0000 63",
    ),
}

SCRIPTS = {
    name: (PRELUDE + script, printed) for name, (script, printed) in (FOLDER | WORLD).items()
}
