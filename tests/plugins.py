"""Installs outside games for one test, in this process and its children, as pip would leave them."""

import os
import sys
import textwrap
import tomllib
from importlib import invalidate_caches
from pathlib import Path

import pytest

from tactics.application.bots.registry import registered
from tactics.application.content.registry import GAMES

EXAMPLES = Path(__file__).parents[1] / "examples"


class Plugins:
    def __init__(self, site, patch):
        self.site, self._patch, self._paths = site, patch, []
        site.mkdir()
        self._add_path(site)

    def example(self, *folders):
        for folder in folders:
            self.project(EXAMPLES / folder)

    def project(self, folder):
        """A folder with a pyproject.toml, whose modules are at its top level."""
        project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
        self._add_path(folder)
        self.register(project["name"], project["entry-points"]["tactics.games"], project["version"])

    def source(self, name, text, cls, version="1.0"):
        """The game `name` is the class `cls` of a module with this text, in the package `NAME-game`."""
        (self.site / f"{name}_game.py").write_text(textwrap.dedent(text), "utf-8")
        sys.modules.pop(f"{name}_game", None)
        self.register(f"{name}-game", {name: f"{name}_game:{cls}"}, version)

    def register(self, package, targets, version="1.0", group="tactics.games"):
        """`targets` are entry points by name, such as "tests.games.nim:Nim"."""
        self._info(package).mkdir(exist_ok=True)
        lines = "".join(f"{name} = {target}\n" for name, target in targets.items())
        (self._info(package) / "entry_points.txt").write_text(f"[{group}]\n{lines}")
        metadata = f"Metadata-Version: 2.1\nName: {package}\nVersion: {version}\n"
        (self._info(package) / "METADATA").write_text(metadata)
        self._refresh()

    def uninstall(self, package):
        (self._info(package) / "entry_points.txt").unlink()
        self._refresh()

    def forget_modules(self):
        for name, module in list(sys.modules.items()):
            if str(vars(module).get("__file__")).startswith(tuple(self._paths)):
                del sys.modules[name]

    def _info(self, package):
        return self.site / f"{package.replace('-', '_')}-0.dist-info"

    def _add_path(self, folder):
        self._paths.append(str(folder))
        self._patch.syspath_prepend(folder)
        self._patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

    def _refresh(self):
        # importlib.metadata caches a folder's listing by its time, which may not have moved.
        os.utime(self.site, ns=(0, self.site.stat().st_mtime_ns + 10**9))
        invalidate_caches()
        GAMES.refresh()
        registered.cache_clear()


@pytest.fixture
def plugins(tmp_path):
    """`plugins.example("liars-dice")`, or `plugins.source("nim", text, "Nim")`. Start servers after it."""
    with pytest.MonkeyPatch.context() as patch:
        installed = Plugins(tmp_path / "site-packages", patch)
        yield installed
    installed.forget_modules()
    GAMES.refresh()
    registered.cache_clear()
