import hashlib
import hmac
from collections import Counter
from itertools import chain, islice

import pytest

import tactics
from tactics.application.content.tables import released
from tactics.application.verification.replay import replay_events
from tactics.domain.dice import Dice, OutOfRolls, Pcg32
from tests.application.logs.outsider import canonical
from tests.rulebook import rule

SECRET = bytes(range(32))
NONCES = ["0a", "0b"]
HIGHEST = 2**32 - 1

# Each side's melee heroes and then its ranged ones, in the order picked.
TEAMS = {
    "a": (["Knight", "Paladin", "Assassin"], ["Mage", "Druid"]),
    "b": (["Berserker", "Sentinel", "Knight"], ["Ranger", "Scout"]),
}


def outputs(generator, count):
    return [generator.next() for _ in range(count)]


def dice(secret=SECRET, nonces=NONCES):
    made = Dice(secret)
    made.nonces = nonces
    return made


def raw(rolling, count=3, stream="play"):
    """A whole roll of 2^32 is the generator's output itself."""
    return [rolling.whole(2**32, "a test", stream) for _ in range(count)]


def described(secret, nonces, stream, counter):
    """An event's outputs, worked out as the log format describes."""
    key = hmac.digest(secret, canonical([nonces, stream, counter]), "sha256")
    return iter(Pcg32(int.from_bytes(key[:8], "big"), int.from_bytes(key[8:16], "big")).next, None)


def shuffled(items, rolls):
    items = list(items)
    for last in reversed(range(1, len(items))):
        other = next(rolls) * (last + 1) // 2**32
        items[last], items[other] = items[other], items[last]
    return items


def drafted(**wishes):
    match = tactics.new("sigil", **wishes)
    picks = {side: chain(*team) for side, team in TEAMS.items()}
    for side in "abbaabbaab":
        match.act(side, {"do": "pick", "hero": next(picks[side])})
    return match


def deal(match):
    *_, last_pick, _seal = match.log()
    return last_pick["facts"]


def next_rolls(match):
    """What the next event would roll, were it to roll."""
    *_, (folded, _) = replay_events(match.log())
    folded.context.dice.next_event()
    return raw(folded.context.dice)


@rule("DICE-001")
def test_a_seed_repeats_its_rolls():
    """Dice that start from one seed roll the same numbers in the same order, every time."""
    assert outputs(Pcg32(7, 1), 100) == outputs(Pcg32(7, 1), 100)
    assert raw(dice(), 100) == raw(dice(), 100)
    assert deal(drafted(seed=7)) == deal(drafted(seed=7))


@rule("DICE-002")
def test_another_seed_rolls_otherwise():
    """Change the seed, and the rolls change with it."""
    seeds = [0, *(2**bit for bit in range(64))]
    assert len({tuple(outputs(Pcg32(seed, 1), 4)) for seed in seeds}) == len(seeds)
    assert raw(dice()) != raw(dice(secret=SECRET[:-1] + b"\0"))
    assert deal(drafted(seed=7)) != deal(drafted(seed=8))


@rule("DICE-003")
def test_another_stream_rolls_otherwise():
    """One seed has many streams, and each gives a sequence of its own."""
    assert len({tuple(outputs(Pcg32(7, stream), 4)) for stream in range(100)}) == 100
    assert raw(dice(), stream="deck/a") != raw(dice(), stream="deck/b")


@rule("DICE-003")
def test_rolling_on_one_stream_leaves_the_others_where_they_were():
    rolling = dice()
    first = raw(rolling, 1)
    raw(rolling, 5, stream="deck/a")
    assert first + raw(rolling, 2) == raw(dice(), 3)


@rule("DICE-004")
def test_the_range_of_a_roll():
    """A roll is a 32-bit output divided by 2^32, so it can be 0 and can never reach 1."""
    fed = Dice(SECRET, feed=[0, 2**31, HIGHEST])
    assert [fed.roll("a test") for _ in range(3)] == [0, 0.5, 1 - 2**-32]
    rolling = dice()
    assert [rolling.roll("a test") * 2**32 for _ in range(100)] == raw(dice(), 100)


@rule("DICE-005")
@pytest.mark.parametrize("sides", [1, 2, 6, 7, 20])
def test_the_faces_of_a_whole_roll(sides):
    """A whole roll of N is one roll times N, rounded down: any of 0 to N - 1, and never anything else."""
    rolling, generator = dice(), Pcg32(7, 1)
    assert {rolling.whole(sides, "a test") for _ in range(500)} == set(range(sides))
    assert {generator.whole(sides) for _ in range(500)} == set(range(sides))
    assert rolling.rolls == 500


@rule("DICE-005")
@pytest.mark.parametrize(
    ("output", "face"),
    [(0, 0), (2**32 // 6, 0), (2**32 // 6 + 1, 1), (2**31 - 1, 2), (2**31, 3), (HIGHEST, 5)],
)
def test_where_one_face_of_six_ends_and_the_next_begins(output, face):
    assert Dice(SECRET, feed=[output]).whole(6, "a test") == face


@rule("DICE-006")
def test_the_reference_outputs():
    """The generator is PCG32 (XSH-RR): seed 42 on stream 54 gives its six published outputs."""
    assert outputs(Pcg32(42, 54), 6) == [
        0xA15C02B7,
        0x7B47F409,
        0xBA1D3330,
        0x83D2F293,
        0xBFA4784B,
        0xCBED606E,
    ]


@rule("DICE-007")
def test_a_feed_is_served_in_order():
    """Given recorded `rolls`, the dice serve those in turn, across streams and events, and note each use."""
    fed = Dice(SECRET, feed=[30, 10, 2**30, 20])
    assert raw(fed, 1) + raw(fed, 1, stream="deck/a") == [30, 10]
    fed.next_event()
    assert (fed.roll("to hit"), fed.whole(2**32, "damage")) == (0.25, 20)
    assert fed.rolled == [("to hit", 2**30), ("damage", 20)]


@rule("DICE-007")
def test_a_scenarios_rolls_are_the_feed_of_its_log():
    scenario = {
        "game": "sigil",
        "map": "a1 . . . b1" + "\n. . . . ." * 3,
        "units": {"a1": {"hero": "Mage"}, "b1": {"hero": "Mage"}},
        "rolls": [5, HIGHEST, 0],
    }
    assert next_rolls(tactics.new("sigil", scenario=scenario)) == [5, HIGHEST, 0]


@rule("DICE-008")
@pytest.mark.parametrize("feed", [[], [1, 2]])
def test_a_feed_that_runs_dry(feed):
    """Asking for a roll after the last recorded one is an error, which names the roll that was wanted."""
    fed = Dice(SECRET, feed=feed)
    assert raw(fed, len(feed)) == feed
    with pytest.raises(OutOfRolls, match=f"roll {len(feed) + 1} .* the critical hit"):
        fed.roll("the critical hit")


def test_a_shuffle_swaps_from_the_last_place_down():
    items = list("abcd")
    Dice(SECRET, feed=[0, HIGHEST, 0]).shuffle(items, "a test")  # 3 with 0, 2 with itself, 1 with 0
    assert items == list("bdca")


def test_a_shuffle_favours_no_order():
    rolling, orders = dice(), Counter()
    for _ in range(3000):
        rolling.shuffle(items := list("abc"), "a test")
        orders["".join(items)] += 1
    assert len(orders) == 6
    assert all(430 < count < 570 for count in orders.values())


@pytest.mark.parametrize(
    ("stream", "counter", "key", "due"),
    [
        ("play", 0, "e432ceb0c258e88ab54f0eb6163b0d18", [0xC8F17CD0, 0xC3A378FD, 0xA1C57BE4]),
        ("play", 1, "5c60b8ba19717717527b1bdaa2c0530e", [0xA22D2B05, 0x59C5D22E, 0xE51C1155]),
        ("deck/a", 0, "24a77ee963de2009f9609cbca94950bc", [0x3D21AD5C, 0x22032A9C, 0x9E91B187]),
    ],
)
def test_the_vectors_of_an_events_generator(stream, counter, key, due):
    assert hmac.digest(SECRET, f'[["0a","0b"],"{stream}",{counter}]'.encode(), "sha256")[:16].hex() == key
    assert list(islice(described(SECRET, NONCES, stream, counter), 3)) == due
    rolling = dice()
    for _ in range(counter):
        rolling.roll("an earlier event")
        rolling.next_event()
    assert raw(rolling, stream=stream) == due


def test_the_vectors_of_a_seeded_match():
    def drawn(*purpose):
        return hmac.digest(b"tactics/1/seed", canonical(["7", *purpose]), "sha256").hex()

    opened, a, b, _ = tactics.new("sigil", seed=7).log()
    assert opened["secret"] == drawn("secret")
    assert opened["secret"] == "81346a04e6e959f284fc21624bc34fe1aacb3ded4b8d1c09248505cb3a3ca882"
    assert a["nonce"] == drawn("nonce", "a")[:32] == "07c53fd5e4bcdb3f76e57987a891d551"
    assert b["nonce"] == drawn("nonce", "b")[:32] == "3f870acfbce52877084099ddabc82523"
    assert a["private"]["salt"] == drawn("salt", "a")[:32] == "fb5d51a545724f3f3d19e0a18e8bd3af"
    assert opened["seeded"] is True


def test_an_unseeded_match_has_a_fresh_secret_and_shows_its_sha256():
    one, other = tactics.new("sigil"), tactics.new("sigil")
    secret = bytes.fromhex(one.log()[0]["secret"])
    assert len(secret) == 32
    assert secret.hex() != other.log()[0]["secret"]
    assert one.log()[0]["seeded"] is False
    assert one.log("a")[0]["view"]["dice"]["commitment"] == hashlib.sha256(secret).hexdigest()


@pytest.mark.parametrize("nonces", [["0a", "0c"], ["0b", "0a"], ["0a0b", ""]])
def test_each_seats_nonce_changes_the_rolls(nonces):
    assert raw(dice(nonces=nonces)) != raw(dice())


def test_the_counter_counts_events_that_rolled_and_not_their_rolls():
    rolling = dice()
    for rolls in 0, 5, 0, 0, 1, 0:
        raw(rolling, rolls)
        rolling.next_event()
    assert raw(rolling) == list(islice(described(SECRET, NONCES, "play", 2), 3))


@pytest.mark.parametrize("seed", range(4))
def test_a_deal_can_be_worked_out_from_the_secret_and_the_nonces(seed):
    match = drafted(seed=seed)
    opened, a, b, *_ = match.log()
    secret, nonces = bytes.fromhex(opened["secret"]), [a["nonce"], b["nonce"]]
    play, tables, facts = described(secret, nonces, "play", 0), released("sigil").raw, deal(match)

    slots = [hero for team in TEAMS.values() for role in team for hero in shuffled(role, play)]
    assert [fact["hero"] for fact in facts if fact["fact"] == "deployed"] == slots
    assert match.to_act == ["ab"[next(play) * 2 // 2**32]]

    small_suite = {name: card["hero"] for name, card in tables["cards"].items() if "suite" not in card}
    for side, (melee, ranged) in TEAMS.items():
        cards = [name for name, hero in small_suite.items() if hero in melee + ranged]
        deck = shuffled(sorted([*cards, *tables["sigils"]]), described(secret, nonces, f"deck/{side}", 0))
        assert match.view(side)["position"][side]["hand"] == deck[:3]


def test_moves_undos_and_refusals_cannot_pick_the_dice():
    match = drafted(seed=7)
    opened, a, b, *_ = match.log()
    due = list(islice(described(bytes.fromhex(opened["secret"]), [a["nonce"], b["nonce"]], "play", 1), 3))
    assert next_rolls(match) == due

    [seat] = match.to_act
    match.act(seat, {"do": "activate", "unit": f"{seat}1"})
    for _ in range(3):
        match.act(seat, next(action for action in match.actions(seat) if action["do"] == "move"))
        match.act(seat, {"do": "undo"})
        with pytest.raises(tactics.Refusal):
            match.act(seat, {"do": "undo"})
        assert next_rolls(match) == due
