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
still_open = open("same.txt", "a")
folder.reset(given)
still_open.write("4")
print(folder.written())
""",
        "{}\n{'data/old.txt': None, 'in.txt': b'1+', 'out/new.txt': b'new'}\n"
        "{} ['data', 'in.txt', 'same.txt'] [] 1\n{'same.txt': b'34'}",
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

PROCESSES = {
    "subprocess runs a script of the folder as a process of its own": (
        """
from subprocess import PIPE, Popen, check_output, run
folder.reset({"tools/state.py": b"runs = []", "tools/show.py": b'''
import os, sys, state
state.runs.append(1)
print(input("? "), sys.argv[1:], state.runs, os.path.basename(os.getcwd()), os.getenv("A"))
os.chdir("/tmp")
sys.exit("refused")
'''})
done = run([sys.executable, "-u", "tools/show.py", "a b"], input="김", capture_output=True, text=True)
print(repr(done.stdout), repr(done.stderr), done.returncode)
with Popen(["python3", "-m", "show"], stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd="tools", env={"A": "1"}) as child:
    child.stdin.write(b"x\\n")
    print(child.stdout.readline(), child.wait())
print(check_output(["python", "-c", "print(__name__)"]), os.getcwd(), os.getenv("A"))
print(run(["python", "-c", "1 / 0"], stderr=PIPE, text=True).stderr.splitlines()[1::2][:1])
""",
        "\"? 김 ['a b'] [1] learner None\\n\" 'refused\\n' 1\nb'? x [] [1] tools 1\\n' 1\n"
        "b'__main__\\n' /home/learner None\n['  File \"<string>\", line 1, in <module>']",
    ),
    "a shell line has quotes, wildcards, pipes and redirection": (
        """
from subprocess import getstatusoutput
folder.reset({"a.txt": b"A", "b.txt": b"B", "up.py": b'''
import sys
print(sys.stdin.read().strip(), sys.argv[1:])
sys.exit(len(sys.argv) - 1)
'''})
print(getstatusoutput('./up.py "x | y" *.txt < a.txt'))
print(getstatusoutput("echo 7 | python3 up.py > out && cat out b.txt || echo no"))
""",
        "(3, \"A ['x | y', 'a.txt', 'b.txt']\")\n(0, '7 []\\nB')",
    ),
    "any other command is refused, and the screen's commands do nothing": (
        """
import subprocess
print(os.system("cls"), os.system("clear"), os.system("pause > nul"), os.listdir())
status, said = subprocess.getstatusoutput("ls -l")
print(status, "ls: only a Python script" in said)
try:
    subprocess.run(["curl", "x"])
except FileNotFoundError as error:
    print(str(error)[:26])
""",
        "0 0 0 []\n127 True\ncurl: only a Python script",
    ),
}

STACK = {
    "a long chain of objects can be freed": (
        """
class Node:
    def __init__(self, rest): self.rest = rest
class Slim:
    __slots__ = ("rest",)
    def __init__(self, rest): self.rest = rest
for link in Node, Slim, lambda rest: [rest], lambda rest: (1, rest), lambda rest: {"rest": rest}:
    chain = None
    for _ in range(100_000): chain = link(chain)
    del chain
print("freed")
""",
        "freed",
    ),
    "cached recursion goes 2,000 deep": (
        """
import functools
sys.setrecursionlimit(10_000)
for cached in functools.cache, functools.lru_cache(None), functools.lru_cache(maxsize=9):
    @cached
    def total(n): return n and n + total(n - 1)
    print(total(2000), total.cache_info().misses)
""",
        "\n".join(["2001000 2001"] * 3),
    ),
    "past the limit, recursion through C is a RecursionError": (
        """
import functools
@functools.cache
def endless(n): return endless(n + 1)
try:
    endless(0)
except RecursionError:
    print("too deep")
""",
        "too deep",
    ),
}

WORLD = {
    "sys.maxsize has 64 bits, and the library copes": (
        """
import csv
csv.field_size_limit(sys.maxsize)
print(sys.maxsize == 2**63 - 1, min(sys.maxsize, 5_000_000_000), "abc"[1:sys.maxsize], len(sys.argv))
""",
        "True 5000000000 bc 1",
    ),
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
    name: (PRELUDE + script, printed)
    for name, (script, printed) in (FOLDER | PROCESSES | STACK | WORLD).items()
}
