"""Who may use a station. Everything listens on loopback, where sign-in works just the same."""

import asyncio
import os
import ssl
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import aiohttp
import pytest

from tablectl.cli.pages import site_of
from tablectl.config.config_file import load_config
from tablectl.mqtt.link import Broker, Link
from tablectl.station.relay import Station
from tablectl.station.server import Site, serving
from tablectl.station.sign_in import TOKEN_LIFE_S, SignIn
from tests.support.clients import TOPICS
from tests.support.programs import certificate, eventually, free_port
from tests.support.tables import cli

PASSWORD = "grüne würfel"


def run(coroutine):
    """On a thread of its own, since Playwright keeps an event loop on this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


def station(site, broker=None, **options):
    broker = broker or Broker("127.0.0.1", free_port())
    return serving(lambda: Station(broker, TOPICS, "stick", **options), site)


def fetch(url, method="GET", **options):
    async def once():
        async with (
            aiohttp.ClientSession() as session,
            session.request(method, url, allow_redirects=False, **options) as response,
        ):
            await response.read()
            return response

    return run(once())


def opens_socket(address, **headers):
    async def once():
        async with (
            aiohttp.ClientSession(headers=headers) as session,
            session.ws_connect(f"{address}ws") as socket,
        ):
            return "station" in await socket.receive_json()

    try:
        return run(once())
    except aiohttp.WSServerHandshakeError:
        return False


def sign_in(address, password=PASSWORD, **options):
    return fetch(f"{address}sign-in", "POST", data={"password": password}, **options)


def test_on_loopback_another_sites_page_is_turned_away():
    with station(Site(0)) as address:
        assert opens_socket(address, Origin=address[:-1])
        assert not opens_socket(address, Origin="http://127.0.0.1:1")
        assert not opens_socket(address, Origin="null")
        assert not opens_socket(address, Host="other.invalid", Origin="http://other.invalid")
        assert "frame-ancestors 'none'" in fetch(address).headers["Content-Security-Policy"]


def test_with_a_password_only_our_own_page_with_a_token_gets_in():
    with station(Site(0, password=PASSWORD)) as address:
        for path in "", "box", "station.js", "styles/shell.css":
            assert fetch(address + path).status == 401
        assert fetch(f"{address}styles/theme.css").status == 200
        assert not opens_socket(address)
        assert sign_in(address, headers={"Origin": "http://other.invalid"}).status == 403
        given = sign_in(address).headers["Set-Cookie"]
        assert "HttpOnly" in given
        assert "SameSite=Strict" in given
        cookie = given.partition(";")[0]
        assert opens_socket(address, Cookie=cookie)
        assert not opens_socket(address, Cookie=cookie, Origin="http://other.invalid")
        assert not opens_socket(address, Cookie=cookie.replace("=1", "=2"))


def test_guessing_is_cut_short():
    with station(Site(0, password=PASSWORD)) as address:
        told = [
            sign_in(address, guess).headers["Location"].partition("#")[2]
            for guess in [*"abcde", PASSWORD]
        ]
    assert told == ["wrong"] * 5 + ["locked"]


def test_a_token_outlasts_a_restart_but_not_a_new_password_or_its_term(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1000)
    token = SignIn(PASSWORD).token_for(PASSWORD, "")
    assert (SignIn(PASSWORD).accepts(token), SignIn("another").accepts(token)) == (True, False)
    monkeypatch.setattr("time.time", lambda: 1000 + TOKEN_LIFE_S)
    assert not SignIn(PASSWORD).accepts(token)


def cookie_from(address, password=PASSWORD):
    return sign_in(address, password).headers["Set-Cookie"].partition(";")[0]


def is_cut_off_by(address, cookie, cause):
    """Whether a page that is already open loses its socket. It fails by timing out."""

    async def once():
        async with (
            aiohttp.ClientSession(headers={"Cookie": cookie}) as session,
            session.ws_connect(f"{address}ws") as socket,
        ):
            await socket.receive_json()
            await asyncio.to_thread(cause)
            async for _ in socket:
                pass
            return socket.closed

    return run(asyncio.wait_for(once(), 40))


def test_a_new_password_ends_old_sign_ins_at_once_and_for_good(tmp_path):
    def set_password(password, at):
        (tmp_path / "new").write_text(password, "utf-8")
        os.utime(tmp_path / "new", (at, at))
        (tmp_path / "new").replace(tmp_path / "pw")

    far_ahead = 2**32
    set_password(PASSWORD, 0)
    (tmp_path / "c.toml").write_text('[station]\nsign_in_file = "pw"')
    with station(site_of(load_config(str(tmp_path / "c.toml")).station, None, 0)) as address:
        old = cookie_from(address)
        assert is_cut_off_by(address, old, lambda: set_password("another one", far_ahead))
        assert not opens_socket(address, Cookie=old)
        new = cookie_from(address, "another one")
        assert is_cut_off_by(address, new, lambda: set_password(PASSWORD, far_ahead + 1))
        assert not opens_socket(address, Cookie=old)
        assert opens_socket(address, Cookie=cookie_from(address))


def test_signing_out_ends_only_that_browsers_sign_in():
    with station(Site(0, password=PASSWORD)) as address:
        mine = cookie_from(address)
        yours = cookie_from(address)
        sign_out = partial(fetch, f"{address}sign-out", "POST", headers={"Cookie": mine})
        assert is_cut_off_by(address, mine, sign_out)
        assert not opens_socket(address, Cookie=mine)
        assert opens_socket(address, Cookie=yours)


@pytest.mark.parametrize("command", ["station", "pit"])
def test_no_other_address_is_served_without_sign_in(command):
    refused = cli(command, "--listen", "station.invalid")
    assert (refused.exit_code, "station.sign_in_file" in refused.stderr) == (2, True)


def test_https(programs, mosquitto, tmp_path):
    pem, _ = certificate(tmp_path, "s")
    (tmp_path / "pw").write_text(f"\ufeff{PASSWORD}\r\n", "utf-8")
    (tmp_path / "c.toml").write_text(
        '[station]\nsign_in_file = "pw"\ncertificate_file = "s.pem"\nkey_file = "s.key"'
    )
    address = programs.serve(
        "station", "--config", tmp_path / "c.toml", "--broker", mosquitto.broker, "--port", 0
    ).address
    reply = sign_in(
        address.replace("127.0.0.1", "localhost"), ssl=ssl.create_default_context(cafile=pem)
    )
    assert "Secure" in reply.headers["Set-Cookie"]


def test_a_read_only_station_relays_no_command(mosquitto, stack):
    heard = []
    link = Link(mosquitto.broker, [TOPICS("command", "+")], heard.append)
    link.start()
    stack.callback(link.stop)
    eventually(lambda: link.connection)

    async def press(address, number):
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{address}ws") as socket:
            while (await socket.receive_json()).get("trouble", "unknown"):
                pass
            await socket.send_json({"cmd": "dice_out", "id": number})

    for number, read_only in enumerate([True, False]):
        with station(Site(0), mosquitto.broker, read_only=read_only) as address:
            run(press(address, number))
    assert [message.payload for message in eventually(lambda: heard)] == [
        b'{"cmd":"dice_out","id":1}'
    ]
