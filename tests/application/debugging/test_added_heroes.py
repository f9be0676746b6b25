"""Edited data that adds a hero or an ascension."""

import pytest

import tactics
from tactics.application.balance import win_rates
from tests.application.debugging.stage import edited_data
from tests.helpers import refused

SQUIRE = '[Squire]\nmax_hp = 9\natk = 1\nmove = 1\nrange = 1\ninit = 3\npassive = "Steadfast"\n\n[Knight]'


@pytest.fixture
def data(tmp_path):
    return edited_data(tmp_path / "more", "sigil/heroes.toml", r"\[Knight\]", SQUIRE)


def offered(match):
    return {action["hero"] for action in match.actions("a") if action["do"] == "pick"}


@pytest.mark.parametrize(("roster", "count"), [(11, 11), (9, 9), ("all", 12), (None, 12)])
def test_a_roster_offers_as_many_as_it_says(data, tmp_path, roster, count):
    match = tactics.new("sigil", data=data, options={"roster": roster} if roster else {})
    assert (len(offered(match)), "Squire" in offered(match)) == (count, count == 12)
    assert match.view()["options"]["roster"] == (roster or "all")
    match.export(tmp_path / "match.jsonl")
    assert tactics.replay(tmp_path / "match.jsonl").ok


def test_heroes_can_be_left_out_for_as_long_as_a_team_remains():
    match = tactics.new("sigil", options={"left_out": "knight,Mage"})
    assert len(offered(match)) == 9
    with refused("not_in_roster"):
        match.act("a", {"do": "pick", "hero": "Knight"})
    with pytest.raises(tactics.BadInput, match="too few heroes remain"):
        tactics.new("sigil", options={"left_out": sorted(offered(match))})


@pytest.mark.slow
def test_balance_keeps_the_teams_and_rates_the_added_hero_apart(cli, data):
    command = ("balance", "sigil", "--matches", 8, "--jobs", 1, "--set", "round_limit=2", "--json")
    shipped = {row["name"]: row for row in cli(*command).json["rows"]}
    rows = {row["name"]: row for row in cli(*command, "--data", data).json["rows"]}
    squire = rows.pop("Squire")
    assert (squire["matches"] > 0, squire["shipped_rate"], squire["change"]) == (True, None, None)
    assert {name: (row["matches"], row["change"]) for name, row in rows.items()} == {
        name: (row["matches"], 0) for name, row in shipped.items()
    }
    assert "Squire" in cli(*command[:-1], "--data", data).out


@pytest.mark.slow
def test_balance_keeps_versus_teams_when_an_ascension_is_added(tmp_path):
    first = r"(?s)\[\[ascensions\]\].*?(?=\[\[ascensions\]\])"

    def doubled(found):
        return found[0] + found[0].replace('name = "', 'name = "New ')

    data = edited_data(tmp_path, "crusader/classes/knight.toml", first, doubled)
    plan = win_rates.Plan("versus", dict.fromkeys(["blue", "red"], "greedy"), {"clock": 1})
    played = list(win_rates.play_all([plan, plan._replace(data=data)], range(6), jobs=1))
    added = ("ascension", "New Templar")
    assert all(before.keys() == after.keys() - {added} for before, after in played)
    assert any(added in after for _, after in played)
