"""Describes the HP that units lost or may lose, for `tactics explain` and the replay viewer."""

from tactics.domain.canonical_json import Json

_KILLS = {
    "certain": ", and is certain to fall",
    "if_all_hit": ", and falls unless a hit misses",
    "possible": ", and may fall",
    None: "",
}


def describe_loss(note: Json) -> list[str]:
    total = f"{note['about']} {_change([note['loss']] * 2)}{', and falls' * note['fell']}"
    return [total, *(_part(part["cause"], [part["loss"]] * 2) for part in note["parts"])]


def describe_forecast(forecast: Json) -> list[list[str]]:
    return [
        [
            f"{each['about']} {_change(each['loss'])}{_KILLS[each['kill']]}",
            *(_part(part["cause"], part["loss"]) for part in each["parts"]),
        ]
        for each in forecast["losses"]
    ]


def _part(cause: str, loss: list[int]) -> str:
    return f"{cause.replace('_', ' ')}: {_change(loss)}"


def _change(loss: list[int]) -> str:
    least, most = loss
    if least < 0 < most:
        return f"gains up to {-least} or loses up to {most} HP"
    verb, low, high = ("gains", -most, -least) if least < 0 else ("loses", least, most)
    return f"{verb} {low if low == high else f'{low} to {high}'} HP"
