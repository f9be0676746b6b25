"""Imports a user's module from a folder, or from a file."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from tactics.domain.canonical_json import digest
from tactics.domain.errors import BadInput

_searched: set[Path] = set()


def import_from(module: str, folder: Path) -> ModuleType:
    """A file gets a module name of its own, so that `old/bot.py` and `new/bot.py` stay different."""
    if not module.lower().endswith(".py"):
        _search_first(folder.resolve())
        return import_module(module)
    file = (folder / module).resolve()
    _search_first(file.parent, but_for=file)
    if (name := f"{file.stem}_{digest(ascii(file))[:8]}") not in sys.modules:
        _run_as(name, file)
    return sys.modules[name]


def _run_as(name: str, file: Path) -> None:
    loader = SourceFileLoader(name, str(file))
    loaded = sys.modules[name] = module_from_spec(ModuleSpec(name, loader))
    loaded.__file__ = str(file)
    try:
        loader.exec_module(loaded)
    except BaseException:
        del sys.modules[name]
        raise


def _search_first(folder: Path, but_for: Path | None = None) -> None:
    """Python keeps one module of each name, so a second bot would silently get the first one's helpers."""
    for own in folder.glob("*.py"):
        taken = getattr(sys.modules.get(own.stem), "__file__", None)
        if taken and own != but_for and Path(taken).parent in _searched - {folder}:
            raise BadInput(f"{own} has the same name as {taken}, which another bot uses. Rename one.")
    _searched.add(folder)
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
