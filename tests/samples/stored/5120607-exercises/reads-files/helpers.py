import builtins
import importlib
import io
from contextlib import ExitStack
from contextlib import contextmanager


class MonkeyPatch(ExitStack):
    """Replaces attributes until the block ends."""

    def setattr(self, *where_and_value, raising=True):
        *where, value = where_and_value
        if len(where) == 1:
            module, _, name = where[0].rpartition('.')
            where = (importlib.import_module(module), name)
        if hasattr(*where):
            self.callback(builtins.setattr, *where, getattr(*where))
        else:
            self.callback(delattr, *where)
        builtins.setattr(*where, value)


@contextmanager
def data_files(texts):
    """Inside the block, `open` reads these texts by their file names."""

    def open_text(file, mode='r', *arguments, **options):
        name = str(file).replace('\\', '/').rpartition('/')[2]
        if name not in texts:
            raise FileNotFoundError(2, 'No such file or directory', str(file))
        if not mode.startswith('r'):
            raise PermissionError(13, 'Files can only be read', str(file))
        return io.BytesIO(texts[name].encode()) if 'b' in mode else io.StringIO(texts[name])
    with MonkeyPatch() as patch:
        patch.setattr(builtins, 'open', open_text)
        patch.setattr(io, 'open', open_text)
        yield


DATA_FILES = {
    'counts.json': '[{"file": "data/list.txt", "words": 2}]',
    'poem.txt': 'one two\nthree\n',
    'list.txt': 'a b',
}
