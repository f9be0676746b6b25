"""`--proxy` and `--cors` are understood or refused, and the limit on open files is raised."""

import socket

import httpx
import pytest

from tactics.domain.errors import BadInput
from tactics.server.process import serve
from tactics.server.process.addresses import origins, trusted_proxies


@pytest.mark.parametrize(
    ("given", "trusted"),
    [
        ("10.0.0.1", ["10.0.0.1/32", "::ffff:10.0.0.1/128"]),
        ("::ffff:10.0.0.1", ["10.0.0.1/32", "::ffff:10.0.0.1/128"]),
        ("10.0.0.0/8, [::1]", ["10.0.0.0/8", "::1/128", "::ffff:10.0.0.0/104"]),
        ("fe80::1%eth0", ["fe80::1/128"]),
        ("10.0.0.1,*", ["*"]),
    ],
)
def test_a_proxy_is_known_by_each_form_of_its_address(given, trusted):
    assert trusted_proxies([given], "::") == trusted


@pytest.mark.parametrize(
    "given", ["", ",", "127.0.0.1:8080", "http://127.0.0.1", "8080", "127.1", "10.0.0.5/8", "0.0.0.0", "::1"]
)
def test_a_proxy_that_would_match_nothing_is_refused(given):
    with pytest.raises(BadInput, match="--proxy"):
        trusted_proxies([given], "127.0.0.1")


def test_so_is_a_name_that_no_host_has(monkeypatch):
    def unknown(*_):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with pytest.raises(BadInput, match="no host is named"):
        trusted_proxies(["balancer"], "127.0.0.1")


@pytest.mark.parametrize(
    "flags",
    [
        ["--proxy=localhost"],
        ["--proxy=127.0.0.2,127.0.0.1"],
        ["--proxy=127.0.0.1", "--host=::ffff:127.0.0.1"],
    ],
    ids=" ".join,
)
def test_players_behind_a_proxy_have_a_quota_each(servers, tmp_path, flags):
    if "--host" in flags[-1] and not socket.has_dualstack_ipv6():
        pytest.skip("This machine has no IPv6.")
    server = servers(str(tmp_path / "db"), *flags, limits={"matches_per_minute": 1}, warm=True).start()

    def open_as(client):
        url, headers = f"http://127.0.0.1:{server.port}/api/matches", {"X-Forwarded-For": client}
        return httpx.post(url, json={"game": "sigil"}, headers=headers, trust_env=False).status_code

    assert [open_as(f"192.0.2.{last}") for last in (1, 2, 1)] == [201, 201, 429]


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("https://example.org:443", ["https://example.org"]),
        ("HTTP://Example.org:080/", ["http://example.org"]),
        ("http://example.org:443", ["http://example.org:443"]),
        ("https://bücher.example", ["https://xn--bcher-kva.example"]),
        ("http://[0:0:0:0:0:0:0:1]:3000", ["http://[::1]:3000"]),
        ("https://a.example, capacitor://localhost", ["https://a.example", "capacitor://localhost"]),
        ("*", ["*"]),
    ],
)
def test_an_origin_is_put_as_browsers_send_it(given, sent):
    assert origins([given]) == sent


@pytest.mark.parametrize(
    "given",
    [
        "",
        "https://*.example.org",
        "https://example.org/play",
        "https://ada@example.org",
        "https://example.org:web",
        "https://example.org:99999",
        "http://127.1",
        "http://:80",
    ],
)
def test_an_origin_that_no_browser_sends_is_refused(given):
    with pytest.raises(BadInput, match="--cors"):
        origins([given])


@pytest.mark.parametrize(("hard", "allowed"), [(None, 10_240), (None, 61_440), (524_288, 524_288)])
def test_the_limit_on_open_files_is_raised_as_far_as_the_system_allows(monkeypatch, hard, allowed):
    """macOS reports no hard limit, and refuses a soft one above a number of its own."""
    resource = pytest.importorskip("resource")
    limits = [256, hard or resource.RLIM_INFINITY]

    def set_limits(_, wanted):
        if not 0 <= wanted[0] <= allowed:
            raise ValueError
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", set_limits)
    serve._allow_many_files()
    assert limits[0] > 0.9 * allowed
