import ast

import pytest

from tests.plugins import EXAMPLES

SOURCES = ["nim/nim.py", "liars-dice/liars_dice.py", "grid/grid_game/__init__.py"]


@pytest.mark.parametrize("source", SOURCES)
def test_an_example_imports_nothing_of_ours_but_the_game_api(source):
    nodes = list(ast.walk(ast.parse((EXAMPLES / source).read_text("utf-8"))))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {each.name for node in nodes if isinstance(node, ast.Import) for each in node.names}
    assert {name for name in modules if name.startswith("tactics")} == {"tactics.game"}


@pytest.mark.parametrize(("source", "most"), [(SOURCES[0], 37), (SOURCES[1], 99)])
def test_a_game_is_one_short_file(source, most):
    assert len((EXAMPLES / source).read_text("utf-8").splitlines()) <= most
