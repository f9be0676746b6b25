"""Checks a new game's name, and writes its package from the template."""

import re
import sys
from importlib import metadata, resources
from importlib.util import find_spec
from keyword import iskeyword
from pathlib import Path
from string import Template
from typing import NamedTuple

from tactics.application.content.registry import GAME_NAME, GAMES
from tactics.application.installation.files import describe_os_error
from tactics.domain.errors import BadInput, quoted

_FILES = {
    "game.py.tmpl": "${module}.py",
    "test_game.py.tmpl": "test_${module}.py",
    "pyproject.toml.tmpl": "pyproject.toml",
    "README.md.tmpl": "README.md",
}
_TOOL_MODULES = {"conftest", "pip", "pytest", "setup", "setuptools", "test", "tests"}
"""Python's tools import or run these, though they may not be installed yet."""


class NewGame(NamedTuple):
    name: str
    package: str
    module: str
    cls: str

    @classmethod
    def named(cls, name: str) -> "NewGame":
        if not GAME_NAME.fullmatch(name):
            raise BadInput(
                f"{quoted(name)} can't be a game's name. Use up to 40 letters without accents, digits, "
                "_ and -, with a letter first, as in my-game."
            )
        words = re.findall("[a-z0-9]+", name.lower())
        class_name = "".join(word.capitalize() for word in words)
        if iskeyword(class_name) or re.search(rf"\b{class_name}\b", _template("game.py.tmpl")):
            class_name += "Game"  # a game called "state" must not replace the class State
        return cls(name, "-".join(["tactics", *words]), "_".join(words), class_name)

    def clash(self) -> str | None:
        """What the game would displace if it were installed."""
        if taken := next((each for each in GAMES if each.casefold() == self.name.casefold()), None):
            return f"The game {taken} is installed already."
        if iskeyword(self.module):
            return f"{self.module} is a keyword of Python, so a module can't be called that."
        if self.module in {*sys.stdlib_module_names, *_TOOL_MODULES, *sys.modules} or find_spec(self.module):
            return f"The game's module would be {self.module}, and Python has a module of that name."
        if any(metadata.distributions(name=self.package)):
            return f"The game's package would be {self.package}, which is installed already."
        return None


def write_game(game: NewGame, folder: Path) -> list[Path]:
    """Makes the folder, and returns the files."""
    names = game._asdict()
    files = {folder / Template(name).substitute(names): _template(source) for source, name in _FILES.items()}
    try:
        if folder.exists():
            raise BadInput(f"{folder} exists already. Choose another name, or move it away.")
        if clash := game.clash():
            raise BadInput(f"{clash} Choose another name.")
        folder.mkdir()
        for path, text in files.items():
            path.write_text(Template(text).substitute(names), "utf-8")
    except OSError as error:
        raise BadInput(f"Can't write {folder}: {describe_os_error(error)}.") from None
    return list(files)


def _template(name: str) -> str:
    return (resources.files(__package__) / "template" / name).read_text("utf-8")
