"""Names the fields in which two lists of facts differ, and words the failure that lists them."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from tactics.application.conformance.report import Case, Check, Fault
from tactics.domain.canonical_json import Json, canonical
from tactics.domain.errors import quoted
from tactics.domain.game import WATCHER

WATCHER_ADVICE = (
    "A player can open the watcher's page, so show the watcher only what every seat may know. "
    "If watchers are meant to see more, set `watchers_see_secrets = True`."
)


class Difference(NamedTuple):
    name: str
    """As in `revealing_facts`: "asked.fish", or "asked.fact" for whether and when it is stated at all."""
    one: Json | None
    other: Json | None


def differences(one: list[Json], other: list[Json], exempt: Container[str] = ()) -> list[Difference]:
    found = {each.name: each for each in _differences(one, other, exempt)}
    return [each for name, each in found.items() if name not in exempt]


def _differences(one: list[Json], other: list[Json], exempt: Container[str]) -> Iterator[Difference]:
    ordered = set()
    for kind in dict.fromkeys(fact["fact"] for fact in [*one, *other] if fact["fact"] not in exempt):
        firsts, seconds = ([fact for fact in facts if fact["fact"] == kind] for facts in (one, other))
        if len(firsts) > len(seconds):
            yield Difference(f"{kind}.fact", firsts[-1], None)
        elif len(firsts) < len(seconds):
            yield Difference(f"{kind}.fact", None, seconds[-1])
        else:
            if f"{kind}.fact" not in exempt:
                ordered.add(kind)
            for first, second in zip(firsts, seconds, strict=True):
                for key in first | second:
                    if (
                        key not in first
                        or key not in second
                        or canonical(first[key]) != canonical(second[key])
                    ):
                        yield Difference(f"{kind}.{key}", first, second)
    in_order = ([fact for fact in facts if fact["fact"] in ordered] for facts in (one, other))
    for first, second in zip(*in_order, strict=True):
        if first["fact"] != second["fact"]:
            yield Difference(f"{first['fact']}.fact", first, second)


class Leak(NamedTuple):
    name: str
    is_to_watcher: bool


class FactsLeak(Fault):
    """Holds an example of each leak, in words."""

    def __init__(self, examples: Mapping[Leak, str], case: Case) -> None:
        self.examples, self.case = examples, case
        lines = ["Facts tell what the view doesn't show."]
        lines += [f"- {leak.name}: {example}" for leak, example in examples.items()]
        super().__init__(Check.SECRETS, "\n".join(lines), "\n".join(_advice(examples)), case)

    def with_others(self, others: Mapping[Leak, str]) -> "FactsLeak":
        """Adds those found at other positions. Its own stay first, since its case leads to them."""
        return FactsLeak({**self.examples, **others, **self.examples}, self.case)


def example(told: str, difference: Difference, seat: str, when: str, otherwise: str) -> str:
    one, other = (quoted(fact, 200) if fact else "nothing" for fact in (difference.one, difference.other))
    who = f"the {WATCHER}" if told == WATCHER else told
    return f"{when}, {who} is told {one}, but {other} {otherwise}. The view of {seat} is the same both ways."


def _advice(leaks: Iterable[Leak]) -> Iterator[str]:
    if names := sorted(leak.name for leak in leaks if not leak.is_to_watcher):
        yield "Leave a secret out of the fact, or use `context.tell` for the seats that may know it."
        yield (
            "If the rules do show it, the safer remedy is to keep it in the view too, as the last "
            "action for example, since the fact is then still checked."
        )
        yield f"Or add to `revealing_facts` only those that the rules show: {', '.join(map(quoted, names))}."
    if any(leak.is_to_watcher for leak in leaks):
        yield WATCHER_ADVICE
