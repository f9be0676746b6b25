"""Games as PettingZoo environments: `tactics.pettingzoo.env("sigil")`. It needs the `rl` extra."""

try:
    from tactics.application.rl.environment import env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'tactics.pettingzoo needs {error.name}, from an extra. In the checkout: pip install ".[rl]"',
        name=error.name,
    ) from error

__all__ = ["env"]
