"""cosmic-ray's mutants of a module, and putting one in the place of the running code."""

import ast
import difflib
import gc
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

_CACHED = type(cache(len))
_WILD = ("Shift", "Bit", "Pow", "Mod", "_Is", "Invert")
"""Operators that nobody would write by mistake, and that would crowd out the rest."""


class Mutant(NamedTuple):
    file: str
    function: str
    line: int
    operator: str
    occurrence: int

    def source(self):
        return mutate_code(Path(self.file).read_text(), get_operator(self.operator)(), self.occurrence)

    def __str__(self):
        lines = difflib.ndiff(Path(self.file).read_text().splitlines(), self.source().splitlines())
        changed = " ".join(line[1:].strip() for line in lines if line[0] == "+")
        return f"{Path(self.file).name}:{self.line}: {changed}"

    def take_over(self):
        """By its code, since other modules and moments hold the function itself."""
        [code] = (each for each in _codes(compile(self.source(), self.file, "exec")) if self._is(each))
        for each in gc.get_objects():
            if type(each) is FunctionType and self._is(each.__code__):
                each.__code__ = code
            elif type(each) is _CACHED and each.__name__ == self.function:
                each.cache_clear()

    def _is(self, code):
        return (code.co_filename, code.co_qualname) == (self.file, self.function)


def mutants_of(module):
    """Those in the bodies of its functions and methods."""
    file = import_module(module).__file__
    text = Path(file).read_text()
    bodies, nodes = _bodies(ast.parse(text)), list(ast_nodes(get_ast(text)))
    for name in sorted(operator_names()):
        kind = get_operator(name)
        if kind.arguments() or any(word in name for word in _WILD):
            continue
        lines = [start[0] for node in nodes for start, _ in kind().mutation_positions(node)]
        yield from (Mutant(file, bodies[n], n, name, each) for each, n in enumerate(lines) if n in bodies)


def _bodies(tree, prefix=""):
    """By line, the function that it is in."""
    found = {}
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            found |= _bodies(node, f"{node.name}.")
        elif isinstance(node, ast.FunctionDef):
            found |= dict.fromkeys(range(node.body[0].lineno, node.end_lineno + 1), prefix + node.name)
    return found


def _codes(code):
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _codes(each)
