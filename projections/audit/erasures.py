"""Checks that erasing a name from a line changed nothing else, with the words of an earlier receipt."""

from typing import NamedTuple

from tactics.domain.canonical_json import Json, link
from tactics.projections.audit.findings import Evidence
from tactics.projections.erased_lines import erasable_text, has_mark, is_erased_from, unmarked, with_text
from tactics.projections.story import in_a_list

MORE_THAN_WORDS = (
    "With this file's words put back, the erased line doesn't give its hash. "
    "So the referee changed more than words, in it or before it."
)


class Erasure(NamedTuple):
    n: int
    confirmed_by: list[str]
    """The receipts whose words give the line's hash."""

    @property
    def evidence(self) -> Evidence:
        if self.confirmed_by:
            proof = f"The original words in {in_a_list(self.confirmed_by)} confirm that nothing else changed."
        else:
            proof = "No file confirms that nothing else changed up to here. That takes the original words."
        return Evidence(f"Words were erased from this line. {proof}", self.n)


def comparable_lines(one: Json, other: Json) -> tuple[Json, Json]:
    """Two copies of a line, which are equal if they differ only by an erasure."""
    if "erased" not in one and "erased" not in other:
        return one, other
    if (text := erasable_text(other)) and _differ_by_erasure(erasable_text(one), text):
        one = with_text(one, text)
    return unmarked(one), unmarked(other)


def comparable_terms(signed: Json, due: Json, *, is_log_erased: bool) -> Json:
    """The signed terms, with the log's label if the two differ only by an erasure."""
    label, own = signed["label"], due["label"]
    is_alike = _differ_by_erasure(label, own) and (is_log_erased or is_erased_from(label, own))
    return signed | {"label": own} if is_alike else signed


def original_text(copy: Json) -> str | None:
    """The words of a receipt's line, or of the terms, unless they were erased too."""
    if "commitment" in copy:
        return label if isinstance(label := copy["label"], str) and not has_mark(label) else None
    return None if "erased" in copy else erasable_text(copy)


def gives_old_hash(previous: str, erased: Json, original: str) -> bool:
    return bool(link(previous, with_text(unmarked(erased), original)) == erased["hash"])


def _differ_by_erasure(one: object, other: object) -> bool:
    if not (isinstance(one, str) and isinstance(other, str)):
        return False
    return is_erased_from(one, other) or is_erased_from(other, one)
