"""Loads the commands that packages add by the `tactics.commands` entry point."""

import sys
from collections.abc import Collection
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

from typer import Typer
from typer.main import get_group

from tactics.application.installation.home import entry_points
from tactics.cli.output import echo
from tactics.domain.errors import BadInput

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


def find_command(name: str | None) -> Typer | None:
    """Raises `BadInput` if it is broken."""
    return next((_load(point) for point in entry_points("tactics.commands") if point.name == name), None)


def all_commands(taken: Collection[str]) -> list[Typer]:
    """Warns of each that is broken, or whose name is taken, and leaves it out."""
    found: dict[str, Typer] = {}
    for point in entry_points("tactics.commands"):
        try:
            if point.name in taken or point.name in found:
                raise _broken(point, "another command has that name.")
            found[point.name] = _load(point)
        except BadInput as error:
            echo(("Warning: ", "yellow"), str(error), error=True)
    return list(found.values())


def _load(point: "EntryPoint") -> Typer:
    """Gives an app that adds the entry point's name and no other, so that it displaces no command."""
    if point.module.startswith("tactics."):
        ours: Typer = point.load()
        return ours
    try:
        with redirect_stdout(sys.stderr):
            loaded = point.load()
        if not isinstance(loaded, Typer):
            raise BadInput(f"its entry point, {point.value}, is not a Typer app.")
        commands = get_group(loaded).commands  # raises for a parameter that Typer can't read
        app = Typer()
        app.add_typer(loaded, name=None if list(commands) == [point.name] else point.name)
    except (Exception, SystemExit) as error:
        raise _broken(point, error) from error
    return app


def _broken(point: "EntryPoint", cause: str | BaseException) -> BadInput:
    from tactics.application.content.registry import describe_fault

    source = f", of the package {point.dist.name} {point.dist.version}," if point.dist else ""
    return BadInput(f"The command {point.name}{source} is broken: {describe_fault(cause)}")
