"""Which words are somebody's name."""

import pytest

from tactics.application.erasure.name_search import NameSearch
from tactics.projections.erased_lines import is_erased_from


@pytest.mark.parametrize(
    ("name", "text", "erased"),
    [
        ("Al", "Al's laptop broke, said AL.", "[erased]'s laptop broke, said [erased]."),
        ("Al", "also Alice, Sal, Al2 and Ál", None),
        ("Al", "Al  smith beat Al", "Al  smith beat [erased]"),
        ("Al", "final_al_v_bo", "final_[erased]_v_bo"),
        ("Smith", "Al Smith left", None),
        ("Al Smith", "al\tsmith, or al  smith", "al\tsmith, or [erased]"),
        ("Zoë", "Zoe\u0308 and Zoe", "[erased] and Zoe"),
        ("Zoe", "Zoe\u0308 and Zoë", None),
        ("Ada", "A\u200bda and \uff21\uff44\uff41", "[erased] and [erased]"),
        ("Strauß", "Strauss and STRAUß", "Strauss and [erased]"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς left", "[erased] left"),
        ("山田", "山田が遅刻した", "[erased]が遅刻した"),
        ("राम", "राम आया, रामू नहीं", "[erased] आया, रामू नहीं"),
        ("🦊", "a🦊b", "a[erased]b"),
        ("a.*", "a.* and abc", "[erased] and abc"),
        ("erased", "[erased] was erased", "[erased] was [erased]"),
    ],
)
def test_only_whole_words_that_are_nobody_elses_name_are_erased(name, text, erased):
    search = NameSearch(name, ["Al", "Alice", "Al Smith"])
    assert search.erased(text) == (erased or text)
    assert search.erased(erased or text) == (erased or text)
    assert is_erased_from(erased or text, text)


def test_a_full_reason_gets_a_mark_that_fits():
    assert NameSearch("Al").erased("Al " + "x" * 197, 200) == "█ " + "x" * 197


def test_json_that_is_cut_short_may_spell_the_name_with_escapes():
    damaged = rb'{"name":"late\nZo\u00eb \ud83e\udd8a","sa' + b"\xff"
    assert NameSearch("Zoë 🦊").erased_from_damaged(damaged) == b'{"name":"late\n[erased]","sa\xff'


@pytest.mark.parametrize(
    "text", ["[erased] cheated", "Ada left[erased]", "[erased]Ada left", "Bo left", "A[erased]Ada left"]
)
def test_an_erasure_adds_no_words(text):
    assert not is_erased_from(text, "Ada left")
