"""What can go wrong, as errors that a caller can tell apart."""

from collections.abc import Iterable


class TacticsError(Exception):
    """Base of every error that this package raises on purpose. Its text is a sentence for the user."""


class BadInput(TacticsError):
    """A name, an option or a file that can't be used."""


class LimitExceeded(BadInput):
    """The rules were stopped halfway, since a position or the data asked for more than a limit allows."""

    @classmethod
    def of(cls, what: str, most: int) -> "LimitExceeded":
        return cls(f"That is past the limit of {most:,} {what}.")


class Refusal(TacticsError):
    """An action that the rules don't allow. It changed nothing."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Divergence(TacticsError):
    """A recorded event that the rules don't reproduce."""

    def __init__(self, field: str, recorded: object, recomputed: object, refusal: Refusal | None = None):
        super().__init__(field, recorded, recomputed)
        self.refusal = refusal
        """Set if the rules refuse the event."""
        self.field = field
        self.recorded = recorded
        self.recomputed = recomputed

    def __str__(self) -> str:
        return (
            f"{self.field} is recorded as {quoted(self.recorded, 200)}, "
            f"but the rules give {quoted(self.recomputed, 200)}."
        )


def quoted(value: object, width: int = 60) -> str:
    """Somebody else's value, short and with what can't be seen escaped, to go in a sentence."""
    import json

    try:
        text = json.dumps(value, ensure_ascii=False, default=str)
    except (TypeError, ValueError, RecursionError):
        text = f"a {type(value).__name__}"
    text = "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in text[: width + 1])
    return text if len(text) <= width else text[: width - 3] + "..."


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """The sentence for a name that isn't among `known`, with the nearest that is."""
    from difflib import get_close_matches

    names = {each.casefold(): each for each in known}
    if near := get_close_matches(str(name)[:100].casefold(), names, n=1):
        mend = f" Did you mean {names[near[0]]}?"
    else:
        mend = f" Choose from {', '.join(names.values())}." if 0 < len(names) <= 12 else ""
    return f"There is no {what} {quoted(name)}.{mend}"


def one_of(what: str, name: object, known: Iterable[str]) -> str:
    """The entry of `known` that a person means by `name`, whatever its letter case."""
    names = list(known)
    if isinstance(name, str) and name in names:
        return name
    for each in names:
        if isinstance(name, str) and each.casefold() == name.strip().casefold():
            return each
    raise BadInput(unknown(what, name, names))
