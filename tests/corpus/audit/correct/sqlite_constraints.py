import csv, io, sqlite3
from contextlib import closing

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() for t in tasks) or len(set(tasks)) < len(tasks):
        raise ValueError('tasks')
    rd = csv.reader(io.StringIO(text, newline=''))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError('header')
    with closing(sqlite3.connect(':memory:')) as db:
        db.execute("""create table a (t int, n int check (n > 0), v text check (v in ('pass','fail','unknown')),
                      ev int, check (ev or v = 'unknown'), unique (t, n))""")
        try:
            for t, n, v, e in filter(None, rd):
                db.execute('insert into a values (?,?,?,?)', (tasks.index(t), int(n), v, bool(e.strip())))
        except (sqlite3.IntegrityError, OverflowError) as err:
            raise ValueError(err) from err
        if db.execute("""select t from a group by t having max(n) != count(*) union
                select p.t from a p join a q on p.t = q.t and q.n > p.n where p.v = 'pass'""").fetchone():
            raise ValueError('sequence')
        tc = dict(db.execute("""select s, count(*) from (select case when max(v = 'pass') then 'pass'
                when max(v = 'unknown') then 'unknown' else 'no_pass' end s from a group by t) group by s"""))
        tc['unknown'] = len(tasks) - tc.get('pass', 0) - tc.get('no_pass', 0)
        return tc, dict(db.execute('select v, count(*) from a group by v'))
