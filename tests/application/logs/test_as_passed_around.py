"""What editors, shells, chat windows and `jq` do to a log changes nothing in its report."""

import codecs
import gzip
import io
import json
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tactics
from tests.application.logs.handling import ATTACK, edited, jsonl, judge, ruling


def keys_reversed(lines):
    flipped = json.loads(json.dumps(lines), object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    return jsonl(flipped)


# A file is one choice from each of these, applied in this order. The first of each is how we write it.
LAYOUTS = {
    "compact": jsonl,
    "spaced": lambda lines: jsonl(lines, separators=(" , ", " : ")),
    "keys sorted": lambda lines: jsonl(lines, sort_keys=True),
    "keys reversed": keys_reversed,
    "jq": lambda lines: jsonl(lines, indent=2, ensure_ascii=False),
    "jq --tab": lambda lines: jsonl(lines, indent="\t", ensure_ascii=False),
    "jq -c": lambda lines: jsonl(lines, separators=(",", ":"), ensure_ascii=False),
    "slashes escaped": lambda lines: jsonl(lines).replace(b"/", b"\\/"),
}
WRAPPINGS = {
    "bare": lambda text: text,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n") + "\t\n",
    "no last newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "indented": lambda text: textwrap.indent(text, "    "),
    "fenced": lambda text: f"```\n{text}```",
    "fenced as jsonl": lambda text: f"```jsonl\n{text}```\n",
    "fenced with tildes": lambda text: f"~~~json\n{text}~~~\n",
    "in a bug report": lambda text: f"# Odd hit\n\nVoilà the {{log}}:\n\n```json\n{text}```\n\nThanks!\n",
}
ENDINGS = {"LF": "\n", "CRLF": "\r\n", "CR": "\r"}
ENCODINGS = {
    "UTF-8": str.encode,
    "UTF-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "PowerShell's UTF-16": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
}
PACKINGS = {
    "unpacked": lambda content: content,
    "gzipped": gzip.compress,
    "gzipped in two members": lambda content: gzip.compress(content[:999]) + gzip.compress(content[999:]),
    "gzipped and padded": lambda content: gzip.compress(content) + bytes(512),
}
CHOICES = {
    "layout": LAYOUTS,
    "wrapping": WRAPPINGS,
    "ending": ENDINGS,
    "encoding": ENCODINGS,
    "packing": PACKINGS,
}

any_form = st.fixed_dictionaries({step: st.sampled_from(list(ways)) for step, ways in CHOICES.items()})


def passed_around(
    lines, layout="compact", wrapping="bare", ending="LF", encoding="UTF-8", packing="unpacked"
):
    text = WRAPPINGS[wrapping](LAYOUTS[layout](lines).decode()).replace("\n", ENDINGS[ending])
    return PACKINGS[packing](ENCODINGS[encoding](text))


@pytest.mark.parametrize(("step", "way"), [(step, way) for step, ways in CHOICES.items() for way in ways])
@pytest.mark.slow
def test_one_change_of_form(whole, step, way):
    report = judge(passed_around(whole, **{step: way}))
    assert (report.verdict, report.events) == ("verified", len(whole) - 1)
    assert (report.result, report.signer) == (whole[-1]["result"], whole[-1]["signature"]["key"])


@settings(max_examples=80)
@given(any_form)
@pytest.mark.slow
def test_any_combination(duel, seat_duel, form):
    assert ruling(passed_around(duel, **form)) == ("verified", None)
    assert ruling(passed_around(seat_duel, **form)) == ("intact", None)


@settings(max_examples=30)
@given(any_form)
def test_no_form_hides_a_fault(duel, form):
    assert ruling(passed_around(edited(duel, (ATTACK, "ms"), 1), **form)) == ("tampered", ATTACK)
    assert ruling(passed_around(duel[:ATTACK], **form)) == ("incomplete", ATTACK)


@pytest.mark.parametrize("packing", ["unpacked", "gzipped"])
@pytest.mark.parametrize(
    "name", ["match.txt", "match.jsonl", "match.jsonl.gz", "match", "partie à deux (1).md"]
)
def test_the_name_of_the_file_means_nothing(duel, tmp_path, name, packing):
    (tmp_path / name).write_bytes(passed_around(duel, packing=packing))
    assert tactics.replay(tmp_path / name).verdict == "verified"


class Trickle(io.BytesIO):
    """A slow pipe."""

    def read(self, size=-1):
        return super().read(3)


@settings(max_examples=15)
@given(any_form)
def test_a_log_that_arrives_a_few_bytes_at_a_time(duel, form):
    assert tactics.replay(Trickle(passed_around(duel, **form))).verdict == "verified"


def test_an_export_is_gzipped_by_its_name_and_always_alike(tmp_path):
    match = tactics.new("sigil", seed=1)
    for name in "plain.jsonl", "one.jsonl.gz", "other.GZ":
        match.export(tmp_path / name)
    packed = (tmp_path / "one.jsonl.gz").read_bytes()
    assert gzip.decompress(packed) == (tmp_path / "plain.jsonl").read_bytes()
    assert packed == (tmp_path / "other.GZ").read_bytes()
