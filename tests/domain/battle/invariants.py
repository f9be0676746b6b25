"""What holds of every battle after every action, judged from views and from nothing in the rules' code."""

SIGHT = 6
CLOSED = "wm"


def check_battle(battle):
    """`battle` is a view's, of any seat."""
    units = list(battle["units"].values())
    assert battle["order"] == [unit["id"] for unit in units]
    assert len({tuple(unit["tile"]) for unit in units}) == len(units), "two units share a tile"
    for unit in units:
        (x, y), who = unit["tile"], f"{unit['name']} {unit['id']} at {unit['tile']}"
        assert 0 < unit["hp"] <= unit["max_hp"], who
        assert min(unit["shield"], unit["potions"], unit["ability_cooldown"]) >= 0, who
        assert all(status["count"] > 0 for status in unit["statuses"].values()), who
        assert y in range(len(battle["map"])), who
        assert x in range(len(battle["map"][y])), who
        # Blood Pact takes a Blood Witch anywhere, and leaves her there when it ends.
        if unit["travel"] != "flying" and unit["ascension"] != "Blood Witch":
            assert battle["map"][y][x] not in CLOSED, who
    for side in battle["sides"]:
        for unit in side["fallen"] or []:
            assert (unit["hp"], unit["statuses"]) == (0, {})
            assert unit["id"] not in battle["order"]


def in_sight(tile, lookouts):
    return any(abs(tile[0] - x) + abs(tile[1] - y) <= SIGHT for x, y in lookouts)


def check_fog(whole, seen, seat):
    """`seen` is the battle of `seat`'s view, and `whole` that of the watcher's."""
    lookouts = [unit["tile"] for unit in whole["units"].values() if unit["side"] == seat]

    def due(things):
        return [each["tile"] for each in things if each["side"] == seat or in_sight(each["tile"], lookouts)]

    units = list(seen["units"].values())
    assert [unit["tile"] for unit in units] == due(whole["units"].values())
    for kind in "fields", "kegs":
        assert [each["tile"] for each in seen[kind]] == due(whole[kind])
    assert all(trap["side"] == seat for trap in seen["traps"])
    own, other = sorted(seen["sides"], key=lambda side: side["name"] != seat)
    assert (other["fallen"], other["bag"]) == (None, None)

    named = {each["owner"] for each in (*units, *seen["fields"], *seen["kegs"], *seen["traps"])}
    named |= {status["source"] for unit in units for status in unit["statuses"].values()}
    assert named <= {None, *seen["order"], *(unit["id"] for unit in own["fallen"])}
