"""A season's page, which the server and the exported site share. It has no script."""

from collections.abc import Iterable, Sequence
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement, tostring

from tactics.domain.canonical_json import Json
from tactics.projections.seasons import wording

_POLICY = "default-src 'none'; style-src 'self' file:; img-src 'self' file:; base-uri 'none'"

Content = str | Element
"""A string is always text, and never markup."""


def server_page(summary: Json) -> bytes:
    return _page(summary, "/page/season/season.css", "/page/icon.svg", links=None)


def site_page(summary: Json, links: dict[str, str]) -> bytes:
    """`links` has a text for each of the site's other files."""
    return _page(summary, "season.css", "icon.svg", links)


def log_path(match: str) -> str:
    return f"matches/{match}.jsonl"


def replay_path(match: str) -> str:
    return f"replays/{match}.html"


def standings_in(page: str) -> list[list[str]]:
    """The text of each cell of a page's standings, by row."""
    reader = _StandingsReader()
    reader.feed(page)
    return [[" ".join(cell.split()) for cell in row] for row in reader.rows]


class _StandingsReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self._is_inside = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self._is_inside = ("id", "standings") in attrs
        elif self._is_inside and tag == "tr":
            self.rows.append([])
        elif self._is_inside and self.rows and tag in ("td", "th"):
            self.rows[-1].append("")

    def handle_endtag(self, tag: str) -> None:
        self._is_inside &= tag != "table"

    def handle_data(self, data: str) -> None:
        if self._is_inside and self.rows and self.rows[-1]:
            self.rows[-1][-1] += data


def _page(summary: Json, style: str, icon: str, links: dict[str, str] | None) -> bytes:
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        Element("meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("title", summary["name"]),
        _tag("link", rel="stylesheet", href=style),
        _tag("link", rel="icon", href=icon),
    )
    headings, *rows = wording.standings_table(summary["standings"])
    main = _tag(
        "main",
        _tag("h1", summary["name"]),
        _tag("p", wording.progress(summary)),
        *([_tag("p", _tag("strong", summary["held"]))] if "held" in summary else []),
        _tag("h2", "Standings"),
        _table(headings, rows, id="standings"),
        _tag("p", _tag("small", wording.scoring(summary))),
        *(_round(each, has_files=links is not None) for each in reversed(summary["pairings"])),
    )
    if links:
        items = (_tag("li", _tag("a", text, href=path)) for path, text in links.items())
        main.append(_tag("section", _tag("h2", "Check this season"), _tag("ul", *items)))
    page = tostring(_tag("html", head, _tag("body", main), lang="en"), "unicode", method="html")
    return f"<!doctype html>\n{page}\n".encode()


def _round(pairing: Json, *, has_files: bool) -> Element:
    section = _tag("section", _tag("h2", f"Round {pairing['round']}"))
    if not all(match["counts_as"] for match in pairing["matches"]):
        section.append(_tag("p", wording.deadline(pairing)))
    if matches := pairing["matches"]:
        seats = [seat.capitalize() for seat in matches[0]["names"]]
        section.append(_table([*seats, "Result", "Match"], (_match_row(each, has_files) for each in matches)))
    section.extend([_tag("p", text) for text in wording.unplayed(pairing)])
    return section


def _match_row(match: Json, has_files: bool) -> list[Content]:
    corrections = [_tag("p", _tag("strong", text)) for text in wording.corrections(match)]
    own = f"{'Own result: ' * bool(corrections)}{wording.own_result(match)}"
    match_id = match["match"]
    about = _tag("span", _tag("code", match_id[:8], title=match_id))
    if has_files and match["result"]:
        about.extend(
            [_tag("a", "Replay", href=replay_path(match_id)), _tag("a", "Log", href=log_path(match_id))]
        )
    return [*map(wording.shown, match["names"].values()), _tag("div", own, *corrections), about]


def _table(headings: Sequence[str], rows: Iterable[Sequence[Content]], **attributes: str) -> Element:
    table = _tag("table", _tag("thead", _tag("tr", *(_tag("th", each) for each in headings))), **attributes)
    SubElement(table, "tbody").extend([_tag("tr", *(_tag("td", cell) for cell in row)) for row in rows])
    return _tag("div", table, tabindex="0", **{"class": "scrolls"})  # so that the keyboard can scroll it


def _tag(name: str, /, *content: Content, **attributes: str) -> Element:
    """Any text comes before the child elements."""
    element = Element(name, attributes)
    element.text = "".join(each for each in content if isinstance(each, str))
    element.extend([each for each in content if isinstance(each, Element)])
    return element
