"""A course whose exercises take other input than the built-in two: a class, a program, a loop."""

ACCOUNT = """\
class Account:
    def __init__(self, balance):
        assert balance >= 0
        self.balance = balance

    def withdraw(self, amount):
        if amount > self.balance:
            raise ValueError("too much")
        self.balance -= amount
"""
CAREFUL_ACCOUNT = ACCOUNT.replace("amount > self", "amount >= self")
FILES = {
    "account/reference.py": ACCOUNT,
    "account/cases/example.txt": ">>> account = Account(10)\n>>> account.withdraw(3)\n>>> account.balance\n",
    "account/cases/hidden.txt": ">>> a = Account(10)\n>>> a.withdraw(10)\n>>> a.withdraw(1)\n>>> a.balance\n",
    "share/reference.py": 'total = int(input("Total? "))\nprint("Each:", total // int(input()))\n',
    "share/cases/example.txt": '>>> run_program("30", "2")\n',
    "countdown/reference.py": "def countdown(n):\n    steps = 0\n    while n != 0:\n        n, steps = n - 1, steps + 1\n    return steps\n",
    "digits/reference.py": "def digits(n):\n    return sum(len(str(k)) for k in range(n))\n",
    "digits/cases/example.json": '{"format": 1, "cases": [{"name": "three", "args": {"n": 3}}]}',
    "countdown/cases/example.json": '{"format": 1, "cases": [{"name": "three", "args": {"n": 3}}]}',
}


def write_course(folder):
    names = sorted({path.split("/")[0] for path in FILES})
    files = dict(FILES)
    for name in names:
        files |= {
            f"{name}/exercise.toml": "format = 1\n",
            f"{name}/starter.py": "# Write it here.\n",
            f"{name}/lesson.en.md": f"# {name}\n",
        }
    for path, text in files.items():
        (folder / "exercises" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "exercises" / path).write_text(text, encoding="utf-8")
    (folder / "course.toml").write_text("format = 1\n", encoding="utf-8")
    return folder
