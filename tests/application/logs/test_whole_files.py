"""A verdict covers the whole file: every log in it, among prose or in an archive."""

import gzip
import io
import tarfile
import textwrap
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tactics
from tactics.application.logs import archives, reading
from tests import ROOT
from tests.application.logs.handling import ATTACK, MOVE, SEAL, edited, jsonl, judge

PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))
PROSE = [
    b"From: Ada\nSubject: Voil\xe0, my log\n\nHello,\n",
    b'Steps:\n```sh\ntactics act 3f2a --as a \'{"do": "concede"}\'\n```\n',
    b'1. I sent\n```json\n{"do": "move", "to": [1.5, 2]}\n{"do": ...}\n{"do": "move"\n```\n2. It said:\n',
    b'It gave\n{"request": "r", "n": 4, "facts": []}\n',
    b"int main()\n{\n  return 0;\n}\n",
    b"```\n\n```json\n",
]


def verdicts(content):
    return [report.verdict for report in tactics.replay_all(io.BytesIO(content))]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def tar_gzipped(members):
    return gzip.compress(tarred(members))


any_archive = pytest.mark.parametrize("pack", [zipped, tarred, tar_gzipped])


@pytest.fixture(scope="module")
def logs(duel, seat_duel):
    return {
        "verified": duel,
        "intact": seat_duel[:-1],
        "tampered": edited(duel, (MOVE, "ms"), 1),
        "incomplete": duel[:ATTACK],
    }


@settings(max_examples=120)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([b"", *PROSE]),
            st.sampled_from(["verified", "intact", "tampered", "incomplete"]),
            st.sampled_from([{}, {"indent": 2, "sort_keys": True}]),
        ),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from([b"", *PROSE]),
)
@pytest.mark.slow
def test_each_log_among_prose_gets_its_own_verdict(logs, parts, ending):
    content = b"".join(prose + jsonl(logs[verdict], **style) for prose, verdict, style in parts) + ending
    expected = [verdict for _, verdict, _ in parts]
    assert verdicts(content) == expected
    failures = [verdict for verdict in expected if verdict in ("tampered", "incomplete")]
    report = judge(content)
    assert report.ok == (not failures)
    assert report.verdict == (failures or expected)[0]


def test_joined_files_may_each_have_a_mark_or_lack_a_last_newline(duel):
    assert verdicts((b"\xef\xbb\xbf" + jsonl(duel).rstrip()) * 2) == ["verified"] * 2


def test_a_log_that_a_mail_quotes(logs):
    quoted = textwrap.indent(jsonl(logs["tampered"], indent=1).decode(), "> > ").encode()
    assert verdicts(jsonl(logs["verified"]) + b"Ada wrote:\n" + quoted) == ["verified", "tampered"]


@pytest.mark.parametrize("before", [b"", b"```\nAnd then:\n```\n", b"And then: ", b"+"])
def test_a_line_after_the_seal_is_never_passed_over(duel, before):
    report = judge(jsonl(duel) + before + jsonl([duel[MOVE]]))
    assert (report.ok, report.at) == (False, SEAL + 1)


def test_prose_does_not_hide_the_rest_of_a_seat_log(seat_duel):
    report = judge(jsonl(seat_duel[:MOVE]) + b"Page 2\n" + jsonl(seat_duel[MOVE:]))
    assert (report.verdict, report.at) == ("unreadable", MOVE)


def test_a_log_that_is_cut_spoils_no_other(duel):
    whole = jsonl(duel)
    for size in range(8, len(whole) - 2, 97):
        cut = b"```\n" + whole[:size] + b"\n"
        assert verdicts(cut + whole) == ["incomplete", "verified"], size
        assert verdicts(whole + cut) == ["verified", "incomplete"], size


@pytest.mark.parametrize("encoding", ["utf-32-le", "utf-32-be", "utf-16-be"])
def test_wide_text_needs_no_mark(duel, encoding):
    assert verdicts(jsonl(duel).decode().encode(encoding)) == ["verified"]


def test_a_name_in_a_code_page_is_told_from_tampering(duel):
    report = judge(jsonl(duel[:2], ensure_ascii=False).decode().encode("cp1252"))
    assert (report.verdict, "not in UTF-8" in report.reason) == ("unreadable", True)


@any_archive
def test_an_archive_gets_a_report_for_each_log(logs, pack):
    members = {
        "one.jsonl": jsonl(logs["verified"]),
        "shot.png": PICTURE,
        "__MACOSX/._one.jsonl": b"\0\5\x16\7",
        "more/two.gz": gzip.compress(jsonl(logs["intact"]) + jsonl(logs["tampered"])),
        "empty.jsonl": b"",
    }
    reports = tactics.replay_all(io.BytesIO(pack(members)))
    assert [(report.member, report.number, report.verdict) for report in reports] == [
        ("one.jsonl", 1, "verified"),
        ("more/two.gz", 1, "intact"),
        ("more/two.gz", 2, "tampered"),
        ("empty.jsonl", 1, "unreadable"),
    ]
    assert verdicts(pack({"shot.png": PICTURE})) == verdicts(pack({})) == ["unreadable"]


@any_archive
@pytest.mark.slow
def test_no_cut_or_damage_hides_an_archive_s_bad_log(logs, pack):
    packed = pack({"a.jsonl": jsonl(logs["verified"]), "b.jsonl": jsonl(logs["tampered"])})
    for at in [*range(0, len(packed), 256), *range(len(packed) - 140, len(packed), 3)]:
        assert not judge(packed[:at]).ok, at
        assert not judge(packed[:at] + bytes([packed[at] ^ 0xFF]) + packed[at + 1 :]).ok, at


@any_archive
def test_joined_archives_hide_nothing(logs, pack):
    good, bad = (pack({"a": jsonl(logs[verdict])}) for verdict in ("verified", "tampered"))
    assert not judge(good + bad).ok
    assert not judge(bad + good).ok


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda log: zipped({"inner.zip": zipped({"a": log})}), "archive in an archive"),
        (lambda log: tarred({"inner.tgz": tar_gzipped({"a": log})}), "archive in an archive"),
        (lambda log: zipped({"a": log}, zipfile.ZIP_BZIP2), "deflate"),
        (lambda log: zipped(dict.fromkeys("abcd", log)), "3 members"),
        (lambda log: tarred(dict.fromkeys("abcd", log)), "3 members"),
        (lambda log: zipped(dict.fromkeys("abc", b"x" * 2**19)), "200 times"),
        (lambda log: tarred({"x" * 20_000: log}), "header"),
        (lambda log: zipped({"a": bytes(2**17)}, zipfile.ZIP_STORED), "65,536 bytes"),
        (lambda log: log * 5, "4 logs"),
        (lambda log: log + b'{"n":1,"hash":""}\n' * 20, "10 lines"),
        (lambda log: log + b"Words.\n" * 2**19, "50,000 lines"),
        (lambda log: log + b"Words." * 2**19, "2,097,152 bytes"),
    ],
)
@pytest.mark.slow
def test_limits(duel, monkeypatch, build, words):
    monkeypatch.setattr(archives, "MOST_MEMBERS", 3)
    monkeypatch.setattr(archives, "LARGEST_IN_MEMORY", 2**16)
    monkeypatch.setattr(reading, "MOST_LOGS", 4)
    monkeypatch.setattr(reading, "MOST_SKIPPED", 10)
    last = tactics.replay_all(io.BytesIO(build(jsonl(duel))))[-1]
    assert last.verdict == "unreadable"
    assert words in last.reason


@pytest.mark.parametrize(
    "command",
    [
        "show {} --at 2",
        "import {}",
        "export {} --out copy",
        "audit {}",
        "explain {} 3",
        "extract {} 3 --out copy",
        "replay {} --html page.html",
    ],
)
def test_a_command_that_needs_one_log_does_not_choose_among_several(duel, cli, tmp_path, command):
    other = tactics.new("sigil").log()
    (tmp_path / "two.md").write_bytes(jsonl(duel) + b"And:\n" + jsonl(other))
    run = cli(*command.format("two.md").split())
    assert run.status == 2
    assert "several logs" in run.out + run.err
    (tmp_path / "one.zip").write_bytes(zipped({"shot.png": PICTURE, "mail": PROSE[2] + jsonl(duel)}))
    run = cli(*command.format("one.zip").split())
    assert (run.status < 2, run.err) == (True, "")


class TestInCI:
    @pytest.fixture(autouse=True)
    def folder(self, logs, tmp_path):
        (folder := tmp_path / "logs").mkdir()
        (folder / "good.txt").write_bytes(jsonl(logs["verified"]))
        (folder / "shot.png").write_bytes(PICTURE + b"x" * 2**22)
        (folder / "results.json").write_text('{"rate": 0.5}')
        return folder

    def test_what_is_no_log_is_skipped_with_a_word(self, cli):
        run = cli("replay", "logs")
        assert run.status == 0
        headings = [line.split()[0] for line in run.out.splitlines() if not line.startswith(" ")]
        assert headings == ["verified", "skipped", "skipped"]
        run = cli("replay", "logs", "--json")
        assert (run.json["verdict"], "shot.png" in run.err) == ("verified", True)

    @pytest.mark.parametrize("name", ["ruined.jsonl", "season.tar.xz"])
    def test_a_file_that_is_named_or_named_like_a_log_is_not_skipped(self, cli, folder, name):
        assert cli("replay", "logs/shot.png").status == 2
        (folder / name).write_bytes(b"\xfd7zXZ\0")
        assert cli("replay", "logs").status == 2

    def test_a_folder_with_nothing_to_judge_fails(self, cli, folder):
        (folder / "good.txt").unlink()
        run = cli("replay", "logs", "--quiet")
        assert (run.status, "holds no logs" in run.err) == (2, True)

    def test_quiet_prints_only_failures(self, cli, logs, folder):
        assert cli("replay", "logs", "--quiet") == (0, "", "")
        (folder / "mail.md").write_bytes(jsonl(logs["verified"]) + jsonl(logs["tampered"]))
        run = cli("replay", "logs/mail.md", "logs/good.txt", "--quiet")
        assert (run.status, run.out.splitlines()[0]) == (1, "tampered    logs/mail.md, log 2")
        assert "verified" not in run.out
        assert cli("replay", "logs", "--quiet", "--json").json["number"] == 2

    def test_json_says_who_played_and_when(self, cli, referee):
        (match := referee.new("sigil", names={"a": "Łucja", "b": "Ben"})).export("named.jsonl")
        date = match.log()[0]["date"]
        report = cli("replay", "named.jsonl", "--json").json
        assert (report["players"], report["date"]) == ({"a": "Łucja", "b": "Ben"}, date)


@pytest.mark.parametrize(
    "pack", [lambda text: text.decode().encode("utf-16"), gzip.compress], ids=["UTF-16", "gzip"]
)
def test_a_log_appended_in_another_form_is_not_taken_for_prose(tmp_path, pack):
    text = (ROOT / "logs" / "sigil-skirmish.jsonl").read_bytes()
    (tmp_path / "mixed").write_bytes(text + pack(text.replace(b'"amount":3', b'"amount":9')))
    assert tactics.replay(tmp_path / "mixed").verdict == "unreadable"


def test_a_log_called_readme_is_judged(cli, tmp_path):
    (tmp_path / "readme.jsonl").write_bytes((ROOT / "logs" / "sigil-skirmish.jsonl").read_bytes()[:5000])
    assert cli("replay", ".").status == 1
