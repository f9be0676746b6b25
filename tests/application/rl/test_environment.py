"""The PettingZoo environments."""

import pickle
import re
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import tactics
from tactics.pettingzoo import env
from tactics.tables import export_data
from tests import ROOT

GAMES = ["sigil", "versus"]
NO_INDEX = {"concede", "equip", "unequip", "drop"}


def started(game, seed=1, **keywords):
    environment = env(game, **keywords)
    environment.reset(seed=seed)
    return environment


def allowed(environment):
    return np.flatnonzero(environment.last()[0]["action_mask"])


def take(environment, *names):
    for name in names:
        environment.step(environment.action_names.index(name))


def play_out(environment):
    """Plays at random, and gives each seat's reward, termination and truncation."""
    dice, endings = np.random.default_rng(1), {}
    for seat in environment.agent_iter():
        observation, reward, terminated, truncated, _ = environment.last()
        assert environment.observation_space(seat).contains(observation)
        if terminated or truncated:
            endings[seat] = reward, terminated, truncated
        environment.step(None if seat in endings else dice.choice(allowed(environment)))
    return endings


def team(environment, last=False):
    for _ in range(8):
        environment.step(allowed(environment)[-last])


@pytest.mark.filterwarnings("ignore:We recommend agents to be named", "ignore:Action space for each agent")
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_own_tests(game):
    api_test(env(game, max_steps=120), num_cycles=100)
    seed_test(lambda: env(game), num_cycles=30)


def test_the_winner_is_rewarded_and_the_log_verifies(tmp_path):
    environment = started("sigil", options={"suite": "full"})
    endings = play_out(environment)
    environment.export(tmp_path / "episode.jsonl")
    report = tactics.replay(tmp_path / "episode.jsonl")
    winner = report.result["winner"]
    assert report.verdict == "verified"
    assert endings == {seat: (1 if seat == winner else -1, True, False) for seat in "ab"}


def test_a_truncated_episode_has_no_reward_and_its_log_verifies(tmp_path):
    environment = started("versus", max_steps=300)
    assert play_out(environment) == dict.fromkeys(["blue", "red"], (0, False, True))
    environment.export(tmp_path / "episode.jsonl")
    assert tactics.replay(tmp_path / "episode.jsonl").verdict == "verified"


def completions(encoding, view, actions, chosen=()):
    for index, action in encoding.choices(view, actions, chosen).items():
        if action:
            yield action
        elif encoding.choice_names[index] != "bring":
            yield from completions(encoding, view, actions, (*chosen, index))


@pytest.mark.parametrize(("game", "every"), [("sigil", 1), ("versus", 60)])
def test_every_listed_action_has_its_own_steps(game, every):
    match = tactics.new(game, seed=2)
    played = tactics.new(game, seed=2, bots=dict.fromkeys(match.seats, "greedy"))
    encoding = match.read(lambda live: live.match.game.encoding())
    for number, line in enumerate(each for each in played.log() if each["type"] == "acted"):
        if number % every == every - 1:
            view, actions = match.view(line["seat"]), match.actions(line["seat"])
            expected = [each for each in actions if each["do"] not in {*NO_INDEX, "bring"}]
            assert sorted(map(str, completions(encoding, view, actions))) == sorted(map(str, expected))
            assert all(value >= 0 for _, _, value in encoding.features(view))
        match.act(line["seat"], line["action"])


def test_a_versus_action_is_built_step_by_step():
    environment = started("versus")
    team(environment)
    team(environment)
    take(environment, "tile 12,31", "bring", "skill Rend", "skill Sunder")
    chosen = environment.split(environment.observe("blue")["observation"])["chosen"]
    assert chosen[32 * 31 + 12] == 1
    assert chosen[environment.action_names.index("skill Sunder")] == 4
    take(environment, "bring", "tile 12,31", "move", "tile 12,30")
    hero = environment.match.view("blue")["position"]["battle"]["units"]["1"]
    assert (hero["skills"], hero["tile"]) == (["Rend", "Sunder"], [12, 30])
    board = environment.split(environment.observe("blue")["observation"])["board"]
    assert list(board[30, 12, :4]) == [1, 1, 0, 1]


def same(first, second):
    return all(np.array_equal(first[key], second[key]) for key in first)


def test_an_unseen_team_or_move_changes_no_observation():
    one, other = started("versus"), started("versus")
    team(one)
    team(other, last=True)
    assert same(one.observe("red"), other.observe("red"))

    other = started("versus")
    team(other)
    for environment, tile in (one, "tile 12,30"), (other, "tile 13,30"):
        team(environment)
        before = environment.observe("red")
        take(environment, "tile 12,31", "move")
        assert same(environment.observe("red"), before)
        take(environment, tile, "end_turn")
    assert same(one.observe("red"), other.observe("red"))
    assert not same(one.observe("blue"), other.observe("blue"))


def test_the_other_hand_changes_no_observation():
    one, other = started("sigil"), started("sigil")
    for environment in (one, other) * 10:
        environment.step(allowed(environment)[0])
    other.unwrapped.match = tactics.imagine(one.match.view("a"), seed=3)
    for environment in one, other:
        take(environment, "activate own 1")
    assert same(one.observe("a"), other.observe("a"))
    assert not same(one.observe("b"), other.observe("b"))


def test_a_masked_action_is_refused_and_changes_nothing():
    environment = started("sigil")
    before = environment.observe("a")
    for action in (0, -1, 10**6, None):
        with pytest.raises(tactics.Refusal, match="action mask of a"):
            environment.step(action)
    assert same(environment.observe("a"), before)


def test_resets_without_a_seed_differ_and_follow_from_the_last_seed():
    one, other = started("sigil"), started("sigil")
    assert one.match.id == tactics.new("sigil", seed=1).id
    one.reset()
    assert one.match.id != other.match.id
    other.reset()
    assert one.match.id == other.match.id


def test_edited_data_adds_an_index(tmp_path):
    export_data("sigil", tmp_path)
    with (tmp_path / "sigil/heroes.toml").open("a") as file:
        file.write('[Monk]\nmax_hp = 7\natk = 1\nmove = 1\nrange = 1\ninit = 3\npassive = "Anchor"\n')
    environment = started("sigil", data=tmp_path)
    take(environment, "pick Monk")
    assert "Monk" in environment.render()


@pytest.mark.parametrize("game", GAMES)
def test_the_docs_give_the_sizes_of_the_spaces(game):
    page = (ROOT / "docs/reference/pettingzoo.md").read_text("utf-8")
    part, environment = page.split(f"## {game.title()}\n")[1].split("\n## ")[0], env(game)
    shapes = re.findall(r"^\| `(\w+)` \| ([\d, ]+) \|", part, re.M)
    documented = [(name, tuple(map(int, shape.split(",")))) for name, shape in shapes]
    assert documented == list(environment.sections.items())[:-1]
    assert f"{len(environment.action_names):,} indexes" in part


def test_a_game_without_an_encoding_says_so():
    with pytest.raises(tactics.BadInput, match=r"climb has no environment.*sigil, versus"):
        env("climb")


@pytest.mark.slow
def test_only_the_environment_needs_the_extra():
    code = "import sys; sys.modules['numpy'] = None; import tactics; tactics.new('sigil'); tactics.pettingzoo"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert run.stderr.endswith('In the checkout: pip install ".[rl]"\n')


def test_an_environment_can_be_sent_to_another_process():
    original = started("sigil", options={"round_limit": 1}, max_steps=7)
    sent = pickle.loads(pickle.dumps(original))
    sent.reset(seed=1)
    assert play_out(sent) == play_out(original)
    assert sent.match.log() == original.match.log()


def test_only_a_whole_number_is_an_action():
    environment = started("sigil")
    index = allowed(environment)[0]
    for action in index + 0.5, str(index), None, float("nan"):
        with pytest.raises(tactics.Refusal):
            environment.step(action)
    environment.step(np.array(index, np.float32))
    assert environment.agent_selection == "b"
