"""Who may use a station. Everything listens on loopback, where sign-in works just the same."""

import asyncio
import ssl
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import pytest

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
