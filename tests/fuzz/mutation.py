"""From a fuzzer's bytes to changes in a JSON value that leave it plausible enough to reach the rules."""

import orjson

_NUMBERS = [0, 1, 2, 3, -1, 9, 12, 40, 64, 99, 200, 999, -999, 10**5, 10**9, 2**53 - 1]
_FRACTIONS = ["0.0", "0.001", "0.5", "-0.5", "998.9", "1e400", "NaN"]
_STRANGERS = [None, True, -1, "", "é\x1b[2J\u202e", [], {}, [[]], [None], {"": None}, "x" * 300]
_MARKS = [b"", b"\0", b"\xff", b"\r", b"\n", b'"', b"\\", b"[" * 300, b"{", b"}", b"=", b".", b"-", b"9" * 30]


class Choices:
    """Each choice takes a few bytes, so a small change in them is a small change in the case."""

    def __init__(self, data):
        self._data, self._at = data, 0

    def take(self, size):
        self._at += size
        return self._data[self._at - size : self._at]

    def below(self, count):
        return int.from_bytes(self.take(1 + (count > 64) + (count > 2**14))) % count

    def one_in(self, count):
        return self.below(count) == count - 1

    def pick(self, among):
        return among[self.below(len(among))]


def copied(value):
    return orjson.loads(orjson.dumps(value))


def slots(value, name=""):
    """Every place inside a value, as its holder, its key there, and the name of the nearest key."""
    inside = value.items() if type(value) is dict else enumerate(value) if type(value) is list else ()
    for key, each in inside:
        named = key if type(key) is str else name
        yield value, key, named
        yield from slots(each, named)


class Lexicon:
    """The values that real documents hold under each key: a skill's name where a skill's belongs."""

    def __init__(self, *documents):
        found = {}
        for holder, key, name in slots(list(documents)):
            if len(text := orjson.dumps(holder[key])) < 2000:
                found.setdefault((name, type(key)), {})[text] = None
        self._values = {place: list(texts) for place, texts in found.items()}
        self.keys = sorted({name for name, kind in found if kind is str})

    def value(self, choices, name, kind=str):
        return orjson.loads(choices.pick(self._values.get((name, kind), [b"0"])))


def mutated(choices, value, lexicon):
    """A copy, changed in a few places."""
    root = [copied(value)]
    for _ in range(1 + choices.below(3)):
        # A key first, or the long lists would get all the attention.
        by_name = {}
        for slot in slots(root[0]):
            by_name.setdefault(slot[2], []).append(slot)
        if by_name:
            _change(choices, *choices.pick(choices.pick(list(by_name.values()))), lexicon)
    return root[0]


def _change(choices, holder, key, name, lexicon):
    old = holder[key]
    match choices.below(12):
        case 0 | 1 | 2 | 3:
            holder[key] = lexicon.value(choices, name, type(key))
        case 4:
            del holder[key]
        case 5:
            holder[key] = copied(choices.pick(_STRANGERS))
        case _ if type(old) is bool:
            holder[key] = not old
        case _ if type(old) is int:
            holder[key] = choices.pick(_NUMBERS)
        case _ if type(old) is str and old.replace(".", "").isdigit():
            holder[key] = choices.pick(_FRACTIONS + _NUMBERS)
        case 6 if type(old) in (list, dict):
            old.clear()
        case 7 if type(old) is list and len(orjson.dumps(old)) < 5000:
            holder[key] = copied(old * choices.pick([2, 9, 100]))
        case _ if type(old) is list:
            old.append(lexicon.value(choices, name, int))
        case 7 | 8 if type(old) is dict:
            new = choices.pick(lexicon.keys)
            old[new] = lexicon.value(choices, new)
        case _ if type(old) is dict and type(other := lexicon.value(choices, name, type(key))) is dict:
            holder[key] = other | old
        case _:
            holder[key] = lexicon.value(choices, name, type(key))


def spliced(choices, content):
    """Now and then, a fault in the bytes themselves."""
    if not choices.one_in(8):
        return content
    at = choices.below(len(content) + 1)
    added = choices.pick(_MARKS) + choices.take(choices.below(4))
    return content[:at] + added + content[at + choices.pick([0, 1, 20, len(content)]) :]
