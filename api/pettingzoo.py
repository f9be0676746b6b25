"""Games as PettingZoo environments: `tactics.pettingzoo.env("sigil")`. It needs the `rl` extra."""

try:
    from tactics.application.rl.environment import env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"tactics.pettingzoo needs {error.name}. Install the rl extra: pip install 'tactics[rl]'",
        name=error.name,
    ) from error

__all__ = ["env"]
