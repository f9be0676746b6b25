"""`data export`, `data check` and `schema`."""

import pytest
from jsonschema import Draft202012Validator

from tactics.application.content.registry import GAMES


@pytest.fixture
def set_undos(cli, tmp_path):
    def set_undos(value):
        cli("data", "export", "mine")
        rules = tmp_path / "mine/sigil/rules.toml"
        rules.write_text(rules.read_text().replace("undos = 3", f"undos = {value}"))

    return set_undos


def test_exported_data_checks_as_released(cli, tmp_path):
    files = cli("data", "export", "mine", "--json").json["files"]
    assert {tmp_path / file for file in files} == {*(tmp_path / "mine").rglob("*.toml")}
    assert cli("data", "check", "mine") == cli("data", "check")
    assert "sigil: sound, as released." in cli("data", "check").out


def test_an_edit_is_listed_played_with_and_reported(cli, set_undos):
    set_undos(5)
    edits = cli("data", "check", "mine", "--json").json["sigil"]["edits"]
    assert edits == [{"op": "replace", "path": "/rules/undos", "value": 5}]
    assert "/rules/undos 5" in cli("data", "check", "mine").out
    cli("simulate", "sigil", "--data", "mine", "--out", "edited.jsonl")
    assert "edited data" in cli("replay", "edited.jsonl").out


def test_a_broken_number_is_named(cli, set_undos):
    set_undos('"many"')
    run = cli("data", "check", "mine")
    assert run.status == 2
    assert 'rules.toml: undos: expected a whole number, found "many".' in run.err


def test_an_export_never_overwrites_edits(cli, set_undos):
    set_undos(5)
    assert cli("data", "export", "mine").status == 2
    assert cli("data", "check", "mine", "--json").json["sigil"]["edits"]


@pytest.mark.slow
def test_schema_prints_one_or_a_game_s_or_all(cli):
    everything = cli("schema").json
    assert list(everything) == list(GAMES)
    assert cli("schema", "sigil", "--json").json == everything["sigil"]
    assert everything["sigil"].keys() >= {"action", "view", "log", "scenario"}
    for name, schema in everything["sigil"].items():
        assert cli("schema", "sigil", name).json == schema
        Draft202012Validator.check_schema(schema)
