"""The list of players, as people keep one."""

import pytest

from tactics.application.seasons.players_file import read_players
from tactics.domain.errors import BadInput

NAMES = ["Lovelace, Ada", "Gödel"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "Lovelace, Ada\nGödel",
        "\r\n  Lovelace,  Ada \r\n\r\nGödel\r\n",
        'NAME\r"Lovelace, Ada"\rGödel\r',
        "Player\nLovelace, Ada\nGödel\n",
        "```text\r\nLovelace, Ada\r\nGödel\r\n```\r\n",
        "Players:\n- Lovelace, Ada\n- Gödel\n",
        "1. Lovelace, Ada\n2. Gödel\n",
        'Club,name,Email\nA,"Lovelace, Ada",a@example.org\n,,\nB,Gödel\n',
        "sep=;\nSpring league;;\n\nNo.; Player ;Paid\n1;Lovelace, Ada;1,50\n;;\n2;Gödel;\n",
        'Player name\tNotes\nLovelace, Ada\t"two\nlines"\nGödel\t\n',
        '"Name","Club"\n"Lovelace, Ada","A;B"\n"Gödel",""\n',
    ],
)
def test_the_names_are_found(tmp_path, text, encoding):
    (file := tmp_path / "players").write_bytes(text.encode(encoding))
    assert read_players(file) == NAMES


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Ada\nGrace\n\nADA", 'line 4: "ADA" can\'t be told from "Ada" on line 1'),
        ("Name,Club\nAda,A\n\N{FULLWIDTH LATIN CAPITAL LETTER A}da,B", "line 3: .* on line 2"),
        ("Ada\nGr\N{ZERO WIDTH SPACE}ace", "line 2: .*U\\+200B"),
        ("Ada\n" + "x" * 65, "line 2: expected a name of 1 to 64"),
        ("Name,Club\nAda,A\n,B", "line 3: expected a name"),
        ("Name,Club\nLovelace, Ada,A\nGrace,B", "line 2: it has more cells"),
        ('Name,Club\n"Ada,A\nGrace,B', "line 2: it is not valid CSV"),
        ("Nickname,Email\nAda,a@example.org", "line 1: .* several columns"),
        ("Ada, a@example.org\nGrace, g@example.org", "line 1: .* several columns"),
        ("Player,Name\n1,Ada\n2,Grace", "line 1: .* could each be"),
        ("Spring league\nName\nAda\nGrace", "line 2: .* looks like a heading"),
        ("Ada\nGödel".encode("cp1252"), "line 2: .* not in UTF-8"),
        (b"PK\x03\x04\x14\x00", "workbook"),
        ("Name,Paid\nTotal Eclipse,5\nGrace,5\nTotal,10", "line 4: .* looks like a sum"),
        ("Name\nAda", "lists 1"),
        ("Name,Club\n", "lists 0"),
        ("", "lists 0"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_line(tmp_path, content, words):
    (file := tmp_path / "players").write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(BadInput, match=words):
        read_players(file)
