"""Declares commands, each with examples in its help."""

from collections.abc import Callable

from typer import Typer


def example(*lines: str) -> str:
    return "\n\n".join(f"Example: tactics {line}" for line in lines)


def command(*examples: str) -> Callable[[Callable[..., None]], Typer]:
    """Turns a function into an app with that one command, which `main` adds as it would a group."""

    def declare(function: Callable[..., None]) -> Typer:
        app = Typer()
        app.command(function.__name__.removesuffix("_"), epilog=example(*examples))(function)
        return app

    return declare
