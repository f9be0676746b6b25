import pytest

from tests.domain.sigil.rules.openings import PICKS, drafted, idle, placed
from tests.domain.sigil.stage import hero, stage
from tests.helpers import refused
from tests.rulebook import rule

DUEL = placed(a1=(2, 2), b1=(1, 2))


@rule("SIG-101")
@pytest.mark.parametrize(("winner", "loser"), ["ab", "ba"])
def test_nothing_follows_the_winning_blow(winner, loser):
    """Killing the last enemy wins the match there and then. Play stops short of whatever was left of the
    effect, the card's assist and the draw that ends a turn."""
    caster, victim = f"{winner}1", f"{loser}1"
    board = stage(
        DUEL,
        active=caster,
        hand=["Drain Soul"],  # it would heal the Warlock, as would its assist and his passive
        scenario={"decks": {"a": ["Hex"], "b": ["Hex"]}},
        **{caster: hero("Warlock", hp=1), victim: hero("Paladin", hp=4)},
    )
    board.move(board.tile(caster)[0], 1)
    facts = board.cast("Drain Soul", victim)
    assert [fact["fact"] for fact in facts] == ["cast", "damaged", "died", "ended"]
    assert board.match.result == {"winner": winner, "reason": "last_standing"}
    assert (board.hp(caster), board.hand("a"), board.hand("b")) == (1, [], [])


@rule("SIG-101")
@pytest.mark.parametrize(("hp", "cause"), [(2, "hit"), (3, "impact"), (4, "strike")])
def test_any_damage_can_win(hp, cause):
    board = stage(placed(a1=(1, 2), b1=(0, 2)), a1="Sentinel", b1=hero("Paladin", hp=hp), hand=["Bash"])
    assert board.cast("Bash", "b1").of("damaged", "cause")[-1] == cause
    assert board.match.result["winner"] == "a"


@rule("SIG-101")
def test_one_enemy_left_is_no_win():
    board = stage(placed(a1=(2, 2), b1=(1, 2), b2=(0, 0)), b1=hero("Paladin", hp=1))
    assert board.attack("b1").of("died", "unit") == ["b1"]
    assert not board.match.over


@rule("SIG-102")
@pytest.mark.parametrize(
    ("a", "b", "winner"),
    [  # each unit's HP
        ([1, 1], [10, 0], "a"),
        ([10, 0], [1, 1], "b"),
        ([5, 5], [8, 1], "a"),
        ([8, 1], [5, 5], "b"),
        ([9, 1], [5, 5], None),
    ],
)
def test_the_count_back(a, b, winner):
    """A match that is still undecided after `round_limit` full rounds, 30 by default, stops and is counted.
    More survivors wins; if those are level, more HP left in total wins; and if that is level too, the match
    is drawn."""
    hp = dict(zip(["a1", "b1", "a2", "b2"], [a[0], b[0], a[1], b[1]], strict=True))
    tiles = {name: (0 if name[0] == "b" else 3, int(name[1])) for name in hp if hp[name]}
    # Side b's greater max HP is there to be ignored.
    units = {name: hero("Paladin", hp=hp[name], max_hp=10 if name[0] == "a" else 20) for name in hp}
    board = stage(placed(**tiles), active=None, options={"round_limit": 1}, **units)
    for unit in tiles:
        assert not board.match.over
        idle(board, unit)
    assert board.match.result == {"winner": winner, "reason": "round_limit"}


@rule("SIG-102")
@pytest.mark.parametrize(("options", "limit"), [({}, 30), ({"round_limit": 2}, 2), ({"round_limit": 31}, 31)])
def test_the_last_round_is_played_out(options, limit):
    board = stage(DUEL, active=None, options=options, scenario={"round": limit - 1})
    idle(board, "a1", "b1", "b1")
    assert not board.match.over
    idle(board, "a1")
    assert (board.match.over, board.position["round"]) == (True, limit)


def with_a_step_pending():
    board = stage(DUEL, a1="Ranger", hand=["Quick Shot"])
    board.cast("Quick Shot", "b1")
    assert board.turn["stepper"]
    return board


MOMENTS = {
    "before the first pick": lambda: drafted([]),
    "in the draft": lambda: drafted(PICKS[:5]),
    "between turns": drafted,
    "in a turn": lambda: stage(DUEL),
    "in an assist": with_a_step_pending,
}


@rule("SIG-103")
@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize(("loser", "winner"), ["ab", "ba"])
def test_conceding(moment, loser, winner):
    """From the first pick of the draft until the match ends, a side can give up whenever it likes, on its own
    go or not. That hands the win to its opponent."""
    board = MOMENTS[moment]()
    board.do("concede", seat=loser)
    assert board.match.result == {"winner": winner, "reason": "conceded"}


ENDINGS = {
    "last_standing": {"do": "attack", "target": "b1"},
    "round_limit": {"do": "end_turn"},
    "conceded": {"do": "concede"},
}


@rule("SIG-104")
@pytest.mark.parametrize("reason", ENDINGS)
@pytest.mark.parametrize("seat", "ab")
def test_a_finished_match_is_closed(reason, seat):
    """Once there is a result, every command is refused, even conceding."""
    board = stage(DUEL, b1=hero("Paladin", hp=1, acted=True), hand=["Mend"], options={"round_limit": 1})
    board.do(**ENDINGS[reason])
    match, log = board.match, board.match.log()
    assert (match.result["reason"], match.to_act, match.actions(seat)) == (reason, [], [])
    for action in [
        *ENDINGS.values(),
        {"do": "activate", "unit": f"{seat}1"},
        {"do": "move", "to": [2, 1]},
        {"do": "cast", "card": "Mend", "target": "a1"},
        {"do": "undo"},
    ]:
        with refused("match_over"):
            match.act(seat, action)
    assert match.log() == log
