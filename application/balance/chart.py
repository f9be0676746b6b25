"""Draws win rates and their intervals as one HTML file, with no script and nothing to fetch."""

from html import escape
from itertools import groupby

from tactics.domain.canonical_json import Json

_STYLE = """
:root { color-scheme: light dark; --now: light-dark(#0b62c4, #6cb2ff); --was: light-dark(#767c85, #9aa1ab) }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem; margin: 0 }
h2 { font-size: 1.1rem; margin: 1.6rem 0 0 }
h2::first-letter { text-transform: uppercase }
section { overflow-x: auto }
table { width: 100%; min-width: 56rem; table-layout: fixed; border-collapse: collapse }
th, td { padding: 0 .5rem; text-align: right; font-variant-numeric: tabular-nums }
tbody tr { border-top: 1px solid #8883 }
tr > :first-child { width: 8rem; padding-left: 0; text-align: left; overflow-wrap: anywhere }
tbody th { font-weight: normal }
thead th, small { font-size: .8rem; font-weight: normal; color: var(--was) }
small { display: block; white-space: nowrap }
thead th { width: 8rem }
thead .count { width: 3.5rem }
thead .plot { width: auto }
.plot { padding: 0 1.2rem }
svg { display: block; width: 100%; overflow: visible }
text { fill: currentColor; text-anchor: middle }
.grid { stroke: #8883 }
.even { stroke: var(--was); stroke-dasharray: 3 3 }
.now { color: var(--now) }
.was { color: var(--was) }
g { stroke: currentColor; stroke-width: 2; fill: currentColor }
.was circle { fill: Canvas }
"""
_TICKS = (0, 0.25, 0.5, 0.75, 1)
_ROW_HEIGHT = 44


def chart(title: str, note: str, rows: list[Json], even: float | None) -> str:
    """`rows` are those of `win_rates`, in the order to show."""
    is_edited = any("change" in row for row in rows)
    key = "A dot is a win rate, and its bar the 95% interval."
    if is_edited:
        key += ' <span class="was">○ Before</span> is the shipped data, and <span class="now">● after</span>'
        key += " the edited. A change is bold if its interval leaves out 0."
    key += " The dashed line is an even game." * bool(even)
    sections = (
        f"<h2>{escape(kind)}</h2>\n<section><table>{_head(is_edited)}\n<tbody>\n"
        f"{''.join(_row(row, even, is_edited) for row in group)}</tbody></table></section>\n"
        for kind, group in groupby(rows, key=lambda row: row["kind"])
    )
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n"
        f"<h1>{escape(title)}</h1>\n<p>{escape(note)}</p>\n<p>{key}</p>\n{''.join(sections)}</html>\n"
    )


def _head(is_edited: bool) -> str:
    axis = "".join(f'<text x="{tick:.0%}" y="14">{tick:.0%}</text>' for tick in _TICKS)
    columns = ["Before", "After", "Change"] if is_edited else ["Wins"]
    plot = f'<th class="plot"><svg height="20" aria-hidden="true">{axis}</svg></th>'
    figures = '<th class="count">Matches</th>' + "".join(f"<th>{each}</th>" for each in columns)
    return f"<thead><tr><th>Name</th>{plot}{figures}</tr></thead>"


def _row(row: Json, even: float | None, is_edited: bool) -> str:
    after = row["rate"], row["low"], row["high"]
    marks = [_rule(tick, "grid") for tick in _TICKS] + ([_rule(even, "even")] if even else [])
    if is_edited:
        before = row["shipped_rate"], row["shipped_low"], row["shipped_high"]
        change = row["change"], row["change_low"], row["change_high"]
        marks += [_interval(*before, "was", 15), _interval(*after, "now", 29)]
        cells = [_figure(*before), _figure(*after), _figure(*change, form="+.1%")]
    else:
        marks.append(_interval(*after, "now", _ROW_HEIGHT // 2))
        cells = [_figure(*after)]
    plot = f'<td class="plot"><svg height="{_ROW_HEIGHT}" aria-hidden="true">{"".join(marks)}</svg></td>'
    figures = "".join(f"<td>{cell}</td>" for cell in (row["matches"], *cells))
    return f'<tr><th scope="row">{escape(row["name"])}</th>{plot}{figures}</tr>\n'


def _rule(rate: float, kind: str) -> str:
    return f'<line class="{kind}" x1="{rate:.1%}" x2="{rate:.1%}" y2="100%"/>'


def _interval(rate: float | None, low: float, high: float, kind: str, y: int) -> str:
    if rate is None:
        return ""
    bar = f'<line x1="{low:.1%}" x2="{high:.1%}" y1="{y}" y2="{y}"/>'
    return f'<g class="{kind}">{bar}<circle cx="{rate:.1%}" cy="{y}" r="4"/></g>'


def _figure(value: float | None, low: float, high: float, form: str = ".1%") -> str:
    if value is None:
        return "\N{EN DASH}"
    text = format(value, form)
    is_clear_change = "+" in form and not low <= 0 <= high
    return f"{f'<b>{text}</b>' if is_clear_change else text}<small>{low:{form}} to {high:{form}}</small>"
