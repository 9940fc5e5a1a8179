"""Who may use a station. Everything listens on loopback, where sign-in works just the same."""

import asyncio
import hashlib
import ssl
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from functools import partial

import aiohttp
import pytest

from tablectl.cli.pages import site_of
from tablectl.config.table.file import load_config
from tablectl.mqtt.link import Broker, Link
from tablectl.station.certificate import keep_certificate
from tablectl.station.hosting import Site
from tablectl.station.relay import Station
from tablectl.station.server import serving
from tablectl.station.sign_in import TOKEN_LIFE_S, SignIns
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
        assert not opens_socket(address, Cookie=cookie + "0")


def test_guessing_is_cut_short():
    with station(Site(0, password=PASSWORD)) as address:
        told = [
            sign_in(address, guess).headers["Location"].partition("#")[2]
            for guess in [*"abcde", PASSWORD]
        ]
    assert told == ["wrong"] * 5 + ["locked"]


def test_a_token_outlasts_a_restart_but_not_its_term(monkeypatch, tmp_path):
    file = tmp_path / "list"
    monkeypatch.setattr("time.time", lambda: 1000)
    token = SignIns(PASSWORD, file).token_for(PASSWORD, "")
    assert SignIns(PASSWORD, file).accepts(token)
    assert token not in file.read_text()
    assert file.stat().st_mode & 0o077 == 0
    monkeypatch.setattr("time.time", lambda: 1000 + TOKEN_LIFE_S)
    assert not SignIns(PASSWORD, file).accepts(token)


def test_a_restart_with_an_old_password_revives_no_token(tmp_path):
    token = SignIns(PASSWORD, tmp_path / "list").token_for(PASSWORD, "")
    assert not SignIns("another one", tmp_path / "list").accepts(token)
    assert not SignIns(PASSWORD, tmp_path / "list").accepts(token)


@pytest.mark.parametrize("can_remove", [True, False])
def test_a_sign_out_holds_even_if_the_disk_fails(can_remove, monkeypatch, tmp_path, caplog):
    def fail(*_, **__):
        raise OSError(28, "No space left on device")

    sign_ins = SignIns(PASSWORD, tmp_path / "list")
    token = sign_ins.token_for(PASSWORD, "")
    monkeypatch.setattr("os.fsync", fail)
    if not can_remove:
        monkeypatch.setattr("pathlib.Path.unlink", fail)
    sign_ins.sign_out(token)
    if can_remove:
        monkeypatch.undo()
    assert not SignIns(PASSWORD, tmp_path / "list").accepts(token)
    assert "No space left" in caplog.text


@pytest.mark.parametrize("damage", [b"", b"[]", b"\xff", b'{"password": 1}'])
def test_a_damaged_list_only_makes_people_sign_in_again(damage, tmp_path):
    (tmp_path / "list").write_bytes(damage)
    token = SignIns(PASSWORD, tmp_path / "list").token_for(PASSWORD, "")
    assert SignIns(PASSWORD, tmp_path / "list").accepts(token)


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


@pytest.fixture
def site(tmp_path):
    """Makes the site of a station whose password is in the file `pw`, always at the same port."""
    port = free_port()
    (tmp_path / "pw").write_text(PASSWORD, "utf-8")

    def made(listen=None, settings=""):
        (tmp_path / "c.toml").write_text(f'[station]\nsign_in_file = "pw"\n{settings}')
        config = load_config(str(tmp_path / "c.toml"))
        return site_of(config.station, listen, port, folder=tmp_path / "kept")

    return made


def test_a_new_password_ends_old_sign_ins_at_once_and_for_good(site, tmp_path):
    def put_aside_and_replace():
        (tmp_path / "pw").rename(tmp_path / "old")
        (tmp_path / "pw").write_text("another one")

    with station(site()) as address:
        old = cookie_from(address)
        assert is_cut_off_by(address, old, put_aside_and_replace)
        assert not opens_socket(address, Cookie=old)
        new = cookie_from(address, "another one")
        assert is_cut_off_by(address, new, lambda: (tmp_path / "old").replace(tmp_path / "pw"))
        assert not opens_socket(address, Cookie=old)
        assert opens_socket(address, Cookie=cookie_from(address))
    with station(site()) as address:
        assert not opens_socket(address, Cookie=old)


def test_a_new_password_that_is_too_short_is_logged_once(site, tmp_path, caplog):
    with station(site()) as address:
        (tmp_path / "new").write_text("short")
        (tmp_path / "new").replace(tmp_path / "pw")
        eventually(lambda: "at least 8 characters" in caplog.text)
        sign_out(address, cookie_from(address))
    assert caplog.text.count("the last good password stays in force") == 1


def sign_out(address, cookie):
    assert fetch(f"{address}sign-out", "POST", headers={"Cookie": cookie}).status == 204


def test_signing_out_ends_only_that_browsers_sign_in_and_outlasts_a_restart(site):
    with station(site()) as address:
        mine = cookie_from(address)
        yours = cookie_from(address)
        assert is_cut_off_by(address, mine, partial(sign_out, address, mine))
        assert not opens_socket(address, Cookie=mine)
    with station(site()) as address:
        assert not opens_socket(address, Cookie=mine)
        assert opens_socket(address, Cookie=yours)


def test_beyond_loopback_it_is_https_with_a_certificate_that_is_kept(site, tmp_path):
    """The site is worked out for every address, and then served on loopback alone."""
    first = site("0.0.0.0")
    pem = tmp_path / "kept/station-certificate.pem"
    assert pem.stat().st_mode & 0o077 == 0
    with station(replace(site("0.0.0.0"), listen="127.0.0.1")) as address:
        shown = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate(("127.0.0.1", first.port)))
        assert hashlib.sha256(shown).hexdigest() == first.fingerprint
        reply = sign_in(address, ssl=ssl.create_default_context(cafile=pem))
        assert "Secure" in reply.headers["Set-Cookie"]
        plain = address.replace("https", "http")
        assert fetch(f"{plain}box").status == 401
        from_afar = {"Host": "table.invalid:8080"}
        for reply in fetch(f"{plain}sign-in", headers=from_afar), sign_in(plain, headers=from_afar):
            assert reply.headers["Location"] == "https://table.invalid:8080/sign-in"
            assert "Set-Cookie" not in reply.headers


def test_plain_http_must_be_asked_for(site, tmp_path, caplog):
    assert site("0.0.0.0", "plain_http = true").tls is None
    assert "in the clear" in caplog.text
    assert not (tmp_path / "kept").exists()


def test_a_certificate_that_is_out_of_date_or_damaged_is_made_again(monkeypatch, tmp_path):
    path = tmp_path / "s.pem"
    with monkeypatch.context() as patch:
        patch.setattr("tablectl.station.certificate.LIFE", timedelta(hours=1))
        expired = keep_certificate(path)
    renewed = keep_certificate(path)
    assert expired != renewed == keep_certificate(path)
    path.write_text("damaged")
    assert keep_certificate(path) != renewed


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
