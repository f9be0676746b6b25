"""Sigil's two questions: `cards` and `forecast`."""

import pytest

import tactics
from tactics.application.verification.replay import replay_events
from tactics.projections.views import answer
from tests.domain.sigil.stage import Facts, hero, stage

DUEL = """
    .  .  .   .  b2
    .  .  b1  .  .
    .  .  a1^ .  .
    a2 .  .   .  .
"""


def compendium(**options):
    return tactics.new("sigil", seed=1, options=options).ask("a", {"ask": "cards"})


def forecast(board, seat="a", **question):
    return board.match.ask(seat, {"ask": "forecast", **question})


def test_a_card_is_worded_from_its_numbers():
    cards = compendium()["cards"]
    assert cards["Greatsword"]["text"] == "Deal 3 to an enemy and push it 1 tile (1 damage if blocked)."
    assert cards["Greatsword"]["assist_text"] == "Knight may step 1 tile."
    assert cards["Champion's Charge"]["text"] == (
        "Jump to an enemy within 2 tiles and attack for +3. Push it 1 tile (1 damage if blocked)."
    )
    assert cards["Sigil of Banishment"]["text"] == "Push an enemy 1 tile."
    assert (cards["Greatsword"]["cost"], cards["Sigil of Smite"]["cost"]) == ("action", "free")


def test_the_words_follow_the_options():
    answer = compendium(card_damage="attack", sigil_cost="turn", roster=9, round_limit=7)
    smite = answer["cards"]["Sigil of Smite"]
    assert (smite["text"], smite["cost"]) == ("Attack an enemy for +1.", "turn")
    assert answer["heroes"].keys() - answer["draft"]["roster"] == {"Sentinel", "Necromancer"}
    assert "After round 7," in answer["how_to_play"][0]["text"]


@pytest.mark.parametrize(("suite", "count"), [("small", 6), ("full", 8)])
def test_each_hero_lists_the_cards_that_it_brings(suite, count):
    answer = compendium(suite=suite)
    for name in answer["heroes"]:
        assert [answer["cards"][card]["hero"] for card in answer["suites"][name]] == [name] * count


def test_a_hero_has_its_numbers_role_and_passive():
    assert compendium()["heroes"]["Warlock"] == {
        "max_hp": 6, "atk": 1, "move": 1, "range": 3, "init": 3, "role": "ranged",
        "passive": "Soul Drain", "text": "Heals 2 whenever an enemy dies.",
    }  # fmt: skip


def test_a_forecast_is_what_then_happens():
    def duel():
        hand = ["Greatsword", "Cleave", "Sigil of Exchange"]
        return stage(DUEL, hand=hand, a1="Knight", b1=hero("Druid", hp=4, facing="north"))

    foreseen = [choice for choice in forecast(duel())["choices"] if choice["facts"]]
    assert len(foreseen) == 4
    for choice in foreseen:
        assert duel().do(**choice["action"]) == choice["facts"]
    assert Facts(foreseen[0]["facts"]).of("damaged", "amount") == [4]  # (1 + 1) x 2


@pytest.mark.parametrize("bot", ["greedy", "random"])
@pytest.mark.slow
def test_forecasts_hold_through_bots_matches(bot):
    checked = 0
    for seed in range(3):
        lines = tactics.new("sigil", seed=seed, bots=dict.fromkeys("ab", bot)).log()
        for (live, _), line in zip(replay_events(lines), lines[1:], strict=False):
            if line.get("action", {}).get("do") in ("attack", "cast"):
                choices = answer(live, line["seat"], {"ask": "forecast"})["choices"]
                [facts] = (choice["facts"] for choice in choices if choice["action"] == line["action"])
                assert line["facts"][: len(facts)] == facts
                assert not {fact["fact"] for fact in line["facts"][len(facts) :]} & {
                    "damaged",
                    "healed",
                    "died",
                }
                checked += 1
    assert checked > 30


def test_a_forecast_can_suppose_an_activation_and_changes_nothing():
    board = stage(DUEL, active=None, hand=["Sigil of Smite"])
    supposed = [choice["action"] for choice in forecast(board, unit="a1")["choices"]]
    assert board.turn is None
    board.do("activate", unit="a1")
    assert [*supposed, {"do": "concede"}] == board.match.actions("a")


@pytest.mark.parametrize(("unit", "code"), [("b1", "not_your_unit"), ("", "unknown_unit")])
def test_only_a_legal_activation_can_be_supposed(unit, code):
    with pytest.raises(tactics.Refusal) as refused:
        forecast(stage(DUEL, active=None), unit=unit)
    assert refused.value.code == code


def test_a_forecast_says_why_a_card_is_barred():
    board = stage(DUEL, active=None, hand=["Greatsword", "Iron Wall", "Sigil of Sanctuary"])
    assert forecast(board, unit="a2")["barred"] == {
        "Greatsword": "No enemy is in range.",
        "Iron Wall": "No enemy is adjacent.",
    }
    board.do("activate", unit="a1")
    board.attack("b1")
    assert forecast(board)["barred"] == dict.fromkeys(["Greatsword", "Iron Wall"], "The action is spent.")


def test_a_forecast_says_why_a_hero_is_barred():
    match = tactics.new("sigil", seed=1)
    match.act("a", {"do": "pick", "hero": "Knight"})
    assert match.ask("b", {"ask": "forecast"})["barred"] == {
        "Knight": "The other side has the Knight, and other melee heroes are free."
    }


@pytest.mark.parametrize("seat", ["b", "watcher"])
def test_a_forecast_tells_others_nothing(seat):
    assert forecast(stage(DUEL, hand=["Greatsword"]), seat) == {"choices": [], "barred": {}}
