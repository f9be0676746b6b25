"""Forms that editors, chats and web pages give a file, beyond those that its own tests try."""

import json

import pytest

import tactics
from tactics.application.content.tables import read_edits
from tactics.data import FOLDER

MONSTERS = (FOLDER / "crusader" / "monsters.toml").read_text(encoding="utf-8")
TAMER = [{"op": "replace", "path": "/monsters/growth/least", "value": "1.5"}]


@pytest.fixture
def edits(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "monsters.toml").write_text(text, encoding=encoding)
        return read_edits("climb", tmp_path)

    return read


@pytest.mark.parametrize("fenced", ["```toml\n{}```\n", "\n```\n{}```", "```toml\n{}\n```\nTry that.\n"])
def test_toml_pasted_with_its_code_fence(edits, fenced):
    assert edits(fenced.replace("{}", MONSTERS.replace("least = 1.25", "least = 1.5"))) == TAMER


def test_a_fence_shifts_no_line_number(edits):
    with pytest.raises(tactics.BadInput, match="at line 3,"):
        edits("```toml\n[growth]\nleast = \n```\n")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("least = 1.25", "least =\N{NO-BREAK SPACE}1.25", "holds a no-break space"),
        ('"Skeleton"', "\N{LEFT DOUBLE QUOTATION MARK}Skeleton", "holds a left double quotation mark"),
        ("Savage Claw", "Savage\N{NO-BREAK SPACE}Claw", r'found "Savage\\u00a0Claw"'),
        ("Savage Claw", "Épée", "letters without accents"),
        ("least = 1.25", "least" + ".a" * 100_000 + " = 1", "too many dots"),
    ],
    ids=range(5),
)
def test_a_character_that_is_hard_to_see_is_named(edits, old, new, words):
    with pytest.raises(tactics.BadInput, match=words):
        edits(MONSTERS.replace(old, new))


def test_an_accent_in_a_windows_code_page_is_not_lost_without_a_word(edits):
    assert edits(f"# Réglé\n{MONSTERS}", "cp1252") == []
    described = MONSTERS.replace('name = "Savage Claw"', 'name = "Savage Claw"\nabout = "Une épée"')
    assert [step["value"] for step in edits(described)] == ["Une épée"]
    with pytest.raises(tactics.BadInput, match=r"about: .* Save the file as UTF-8"):
        edits(described, "cp1252")


def test_the_order_of_a_save_s_keys_changes_nothing_in_play(tmp_path):
    tactics.new("climb", seed=1, scenario="floor-20").save(tmp_path / "as-written")
    backwards = json.loads((tmp_path / "as-written").read_text(), object_pairs_hook=lambda it: dict(it[::-1]))
    (tmp_path / "backwards").write_text(json.dumps(backwards))
    one, other = (tactics.load(tmp_path / name, seed=1) for name in ("as-written", "backwards"))
    for match in (one, other) * 3:
        match.act("player", match.actions("player")[0])
    assert one.log() == other.log()
