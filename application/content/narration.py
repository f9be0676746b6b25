"""Keeps a fault in an outside game's wording from stopping a command or closing a socket."""

from collections.abc import Callable
from typing import Any, TypeVar

from tactics.domain.canonical_json import Json
from tactics.projections.story import NO_NAMES, Narrator, Players

T = TypeVar("T")
_PLAIN = Narrator()


class ForgivingNarrator(Narrator):
    """Where the game's narrator fails, it reports that and uses the core's plain words."""

    _report: Callable[[Exception], None]

    @classmethod
    def of(cls, own: Narrator, report: Callable[[Exception], None]) -> Narrator:
        def guarded(describe: Callable[..., T], plain: Callable[..., T]) -> Callable[..., T]:
            return lambda *values: _either(describe, plain, report, *values)

        narrator = cls(
            *own._replace(
                describe_note=guarded(own.describe_note, _PLAIN.describe_note),
                describe_forecast=guarded(own.describe_forecast, _PLAIN.describe_forecast),
                worth_telling=guarded(lambda *given: [*own.worth_telling(*given)], _PLAIN.worth_telling),
            )
        )
        narrator._report = report
        return narrator

    def describe_fact(self, fact: Json, after: Json) -> str | None:
        return _either(self._checked_sentence, _PLAIN.describe_fact, self._report, fact, after)

    def ending(self, result: Json, players: Players = NO_NAMES) -> str:
        return _either(super().ending, _PLAIN.ending, self._report, result, players)

    def _checked_sentence(self, fact: Json, after: Json) -> str | None:
        sentence = super().describe_fact(fact, after)
        if not isinstance(sentence, str | None):
            raise TypeError(f"A narrator must give text or None, not {type(sentence).__name__}.")
        return sentence


def _either(
    own: Callable[..., T], plain: Callable[..., T], report: Callable[[Exception], None], *arguments: Any
) -> T:
    try:
        return own(*arguments)
    except Exception as error:
        instead = plain(*arguments)  # if this fails too, the fault is in the input
        report(error)
        return instead
