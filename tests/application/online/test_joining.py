"""Which names and keys may take a seat."""

import unicodedata

import pytest

from tactics.application.installation.keys import Key
from tactics.projections.signatures import join_text
from tests.server.answers import refusal
from tests.server.stage import OPERATOR, Seat

LIKE_ADA = ["Ada", "ada", " ADA ", "\uff21\uff44\uff41", "Ada\u00a0"]
INVISIBLE = ["Ada\u200b", "\u3164", "\u2800", "Bo\u202e", "Bo\0", "A\u00adda", "\u0301", "\ufeffBo"]
SMALL_ORDER = [
    "01" + "00" * 31,  # the identity
    "ec" + "ff" * 30 + "7f",  # of order 2
    "00" * 32,  # of order 4
    "00" * 31 + "80",
    "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",  # of order 8
    "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc85",
    "ee" + "ff" * 30 + "7f",  # the identity again, with y past the modulus
]


def try_join(server, match, invite, **body):
    return server.post(f"/api/matches/{match}/join", invite=invite, **body)


@pytest.mark.parametrize("host", ["joined", "fixed"])
def test_a_guest_takes_neither_the_hosts_name_nor_an_invisible_one(server, host):
    match, invites = server.open("sigil", OPERATOR, names={"a": "Ada"} if host == "fixed" else {})
    if host == "joined":
        server.join(match, invites["a"], "Ada")
    for names, answer in (LIKE_ADA, (409, "name_taken")), (INVISIBLE, (400, "bad_name")):
        for name in names:
            assert refusal(try_join(server, match, invites["b"], name=name)) == answer, ascii(name)
    assert server.join(match, invites["b"], "Ada B").seat == "b"


@pytest.mark.parametrize("name", ["Łukasz", "Zoe\u0308", "李雷", "مریم", "O'Neill-3", "🦊"])
def test_real_names_are_kept_as_typed(server, name):
    match, invites = server.open("climb")
    player = server.join(match, invites["player"], name)
    assert server.get(f"{player.route}/names").json()["player"]["name"] == name


@pytest.mark.parametrize(
    ("given", "code"),
    [
        (["--name", "b=ADA"], "name_taken"),
        (["--name", "b=Ada\u200b"], "bad_name"),
        (["--name", "b=\u3164"], "bad_name"),
    ],
)
def test_the_operator_fixes_no_such_names_either(cli, given, code):
    run = cli("operator", "open", "sigil", "--name", "a=Ada", *given)
    assert run.status != 0
    assert code in run.err
    assert cli("matches", "--json").json == []


def test_a_key_that_anybody_can_sign_for_is_refused(server):
    match, invites = server.open("climb")
    for key in SMALL_ORDER:
        assert refusal(try_join(server, match, invites["player"], name="Ada", key=key)) == (400, "bad_key")
    assert server.join(match, invites["player"], key=Key(bytes(32)).public).seat == "player"


def test_only_the_seats_own_key_gets_its_token_again(server):
    own, other, request = Key(bytes(32)), Key(b"1" * 32), "7" * 32
    match, invites = server.open("climb")
    invite = invites["player"]
    server.join(match, invite, key=own.public)
    text = join_text(match, invite, request)

    def join_as(key):
        proof = key.signature(text)["value"]
        return try_join(server, match, invite, key=key.public, request=request, proof=proof)

    assert refusal(join_as(other)) == (409, "invite_used")
    assert Seat(server, match, **join_as(own).json()).view()["as"] == "player"


@pytest.mark.parametrize("name", ["Kim 민수", "민수", "Marcel·la", "Zoë"])
def test_a_name_is_the_same_in_any_unicode_form(server, name):
    match, invites = server.open("sigil")
    server.join(match, invites["a"], unicodedata.normalize("NFD", name))
    assert refusal(try_join(server, match, invites["b"], name=name)) == (409, "name_taken")


def test_an_invite_can_be_checked_without_being_used(server):
    match, invites = server.open("sigil")

    def check(invite):
        return server.post(f"/api/matches/{match}/invite", invite=invite)

    assert [check(invites[seat]).json() for seat in "aab"] == [{"seat": "a"}, {"seat": "a"}, {"seat": "b"}]
    server.join(match, invites["a"], "Ada")
    assert refusal(check(invites["a"])) == (409, "invite_used")
    assert refusal(check("0" * 48)) == (403, "bad_invite")

    replaced = server.post(f"/api/matches/{match}/reinvite", OPERATOR, seat="a", reason="A lost phone").json()
    assert check(replaced["invites"]["a"]).json() == {"seat": "a"}
    assert refusal(check(invites["a"])) == (403, "bad_invite")
