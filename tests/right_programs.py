"""Seeded, varied programs that any Python must run alike."""

from random import Random

WORDS = [
    "fence",
    "post",
    "Gate",
    "울타리",
    "기둥",
    "naïve",
    "straße",
    "a,b",
    'say "hi"',
    "",
    " x ",
    "🙂",
]
EDGES = [0, 1, -1, 255, 2**31 - 1, 2**31, -(2**31), 2**32, 2**53 + 1, 2**63 - 1, 2**63, 10**30]

PRELUDE = """
import bisect, collections, csv, dataclasses, datetime, decimal, fractions, functools, heapq
import itertools, json, math, os, pathlib, random, re, shutil, sqlite3, statistics, struct
import subprocess, sys
sys.setrecursionlimit(10_000)
"""

# Each may use `numbers`, `words`, `small` and `deep`, which are made anew for it.
PARTS = [
    "print(sum(numbers), divmod(numbers[0], small), pow(numbers[1], deep, 10**9 + 7))",
    "print([n >> small & 0xFFFF ^ n % 97 for n in numbers], math.isqrt(abs(numbers[0])))",
    "print(min([sys.maxsize, *map(abs, numbers)]), -sys.maxsize - 1, str(small**deep)[-9:])",
    "print([f'{n / small:,.3f}' for n in numbers], round(deep / small, 2), math.sqrt(deep))",
    "print(f'{math.sin(deep):.12f} {math.log(deep, small):.12f}', math.fsum([0.1] * deep))",
    "print(fractions.Fraction(deep, small) ** 3, decimal.Decimal(deep) / small)",
    "print(statistics.median(numbers), math.comb(deep, small), math.gcd(*numbers))",
    "print(sorted(words, key=str.casefold), [w.title().center(small, '*') for w in words])",
    "print(re.findall(r'\\w+', ' '.join(words)), '|'.join(words).encode('cp949', 'replace'))",
    "print(collections.Counter(''.join(words)).most_common(small), sorted(set(words)))",
    "print(json.dumps(dict(zip(words, numbers)), sort_keys=True), struct.pack('<q', deep))",
    "print(heapq.nsmallest(3, numbers), bisect.bisect(sorted(numbers), deep))",
    "print([*itertools.islice(itertools.permutations(words, 2), small, small + 3)])",
    "random.seed(deep); random.shuffle(words); print(words, random.randrange(10**20))",
    "print(datetime.datetime.fromtimestamp(deep * 2_000_000).strftime('%F %T %a %j'))",
    "print(datetime.date(2024, 2, 28) + datetime.timedelta(deep), datetime.datetime(deep + 1970, 7, 1).timestamp())",
    """
@functools.lru_cache(small)
def ways(n, *, step=1): return 1 if n < 2 else (ways(n - 1) + ways(n - 2)) % 9973
print(ways(deep if small > 2 else 15), ways.cache_info().currsize, ways.__name__)
""",
    """
def down(n):
    if n:
        yield n
        yield from down(n - 1)
print(sum(down(deep)))
""",
    """
@dataclasses.dataclass
class Node:
    value: int
    rest: object = None
chain = None
for n in range(deep * 10): chain = Node(n, chain)
print(chain.rest.value, Node(small, Node(words[0])))
del chain
""",
    """
for index in small, words[0], None:
    try: print(numbers[index] // (small % 2))
    except Exception as error: print(type(error).__name__)
""",
    """
with open('table.csv', 'w', newline='', encoding='utf-8') as file:
    csv.writer(file).writerows(zip(words, numbers))
print(os.path.getsize('table.csv'), [*csv.reader(open('table.csv', encoding='utf-8'))][:3])
""",
    """
sys.stdout.flush()
out = open(sys.stdout.fileno(), 'w', encoding='utf-8', closefd=False)
print(words, file=out, flush=True)
os.write(sys.stdout.fileno(), f'{deep} {sys.stdin.fileno()} {sys.stderr.fileno()}\\n'.encode())
""",
    """
pathlib.Path('raw.py').write_text('import os, sys; os.write(sys.stdout.fileno(), os.read(0, 9999).upper())')
print(subprocess.run([sys.executable, 'raw.py'], input=ascii(words).encode(), capture_output=True).stdout)
""",
    """
place = pathlib.Path(f'box{deep}', 'inner')
place.mkdir(parents=True)
for n, word in enumerate(words): (place / f'{n}.txt').write_bytes(word.encode() * small)
shutil.move(place / '0.txt', place.parent)
print([(p.as_posix(), p.stat().st_size) for p in sorted(place.parent.rglob('*.txt'))])
""",
    """
base = sqlite3.connect(f'{deep}.db')
base.execute('create table t (word, n)')
base.executemany('insert into t values (?, ?)', [(w, n % 2**62) for w, n in zip(words, numbers)])
print(base.execute('select word, max(n) from t group by word order by 2, 1').fetchall())
base.close()
""",
    """
pathlib.Path('child.py').write_text('import sys; print(input()[::-1], sys.argv); sys.exit(int(sys.argv[1]))')
done = subprocess.run([sys.executable, 'child.py', str(deep % 200)], input=ascii(words), text=True, capture_output=True)
print(done.returncode, done.stdout)
""",
]
PROGRAMS = 8


def programs(seed):
    """Between them, they use every part twice."""
    chance = Random(seed)
    parts = [_with_data(part, chance) for part in PARTS * 2]
    chance.shuffle(parts)
    return [PRELUDE + "".join(parts[start::PROGRAMS]) for start in range(PROGRAMS)]


def _with_data(part, chance):
    numbers = [chance.choice(EDGES) + chance.randint(-3, 3) for _ in range(chance.randint(2, 6))]
    words = chance.choices(WORDS, k=chance.randint(2, 6))
    small, deep = chance.randint(2, 12), chance.randint(1_000, 2_000)
    return f"numbers, words, small, deep = {numbers, words, small, deep}\n{part}\n"
