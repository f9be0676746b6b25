"""Gives the checks to pytest."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from tactics.application.conformance.report import Check, Outcome
from tactics.application.conformance.suite import check_game
from tactics.domain.errors import BadInput


def conformance_tests(
    game: str, *, options: Mapping[str, Any] | None = None, seed: int = 1, matches: int | None = None
) -> Callable[[str], None]:
    """Makes one test for each check of an installed game. Give the result a name that pytest collects:

    test_conformance = conformance_tests("my-game")
    """
    import pytest

    @cache
    def run() -> dict[str, Outcome] | BadInput:
        try:
            return {outcome.check: outcome for outcome in check_game(game, options, seed, matches)}
        except BadInput as error:
            return error

    @pytest.mark.parametrize("check", [check.value for check in Check])
    def test(check: str) -> None:
        if isinstance(outcomes := run(), BadInput):
            pytest.fail(f"{outcomes} `tactics game list` shows what is installed.", pytrace=False)
        if outcomes[check].status == "failed":
            pytest.fail("\n".join(outcomes[check].lines()), pytrace=False)
        if outcomes[check].status == "skipped":
            pytest.skip(outcomes[check].message)

    return test
