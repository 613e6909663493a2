"""The files in deploy/ and the operator's reference agree with the server."""

import asyncio
import json
import re
import socket
import sys
import tomllib
from contextlib import ExitStack

import aiohttp
import pytest

from paravia_server import settings
from paravia_server.cli.admin import ACTS
from paravia_server.settings import SETTINGS, Settings
from tests.support import certificates
from tests.support.browser import WebClient
from tests.support.house import eventually, mover_among
from tests.support.process import ROOT, program

DEPLOY = ROOT / "deploy"
REFERENCE = ROOT / "docs" / "operating.md"
WITHOUT_FIXED_DEFAULT = {"data"} | {name for name in SETTINGS if SETTINGS[name].default is None}


def load(tmp_path, lines):
    (file := tmp_path / "paravia.toml").write_text("\n".join(lines))
    return settings.load({}, {}, file)


def test_the_example_shows_every_setting_at_its_default(tmp_path):
    example = DEPLOY / "paravia.toml"
    assert settings.load({}, {}, example) == Settings()
    lines = re.findall(r"^#(\w+ = .*)", example.read_text(), re.MULTILINE)
    assert sorted(line.split()[0] for line in lines) == sorted(SETTINGS)
    assert load(tmp_path, [line for line in lines if "# example" not in line]) == Settings()
    filled = load(tmp_path, lines)
    changed = {name for name in SETTINGS if getattr(filled, name) != SETTINGS[name].default}
    assert changed == WITHOUT_FIXED_DEFAULT


def test_the_reference_has_every_setting_and_its_default():
    section = REFERENCE.read_text().partition("## Settings")[2].partition("## Fixed limits")[0]
    rows = re.findall(r"^\| `(\w+)` \| (.*?) \|", section, re.MULTILINE)
    assert sorted(name for name, _ in rows) == sorted(SETTINGS)
    for name, shown in rows:
        if SETTINGS[name].default is None:
            assert shown == "none", name
        elif name != "data":
            assert shown == f"`{json.dumps(SETTINGS[name].default)}`", name


def test_the_reference_has_every_act():
    section = REFERENCE.read_text().partition("## `paravia admin`")[2].partition("\n## ")[0]
    assert set(re.findall(r"^\| `([\w-]+)", section, re.MULTILINE)) == set(ACTS)


def test_the_hosting_pages_settings_load_together(tmp_path):
    page = (ROOT / "docs" / "hosting.md").read_text()
    added = re.findall(r"paravia\.toml <<'END'\n(.*?)^END$", page, re.MULTILINE | re.DOTALL)
    loaded = load(tmp_path, [(DEPLOY / "paravia.toml").read_text(), *added])
    assert loaded.trust_proxy
    assert f"http://127.0.0.1:{loaded.doors['web']};" in (DEPLOY / "nginx.conf").read_text()


def test_the_hosting_page_keeps_the_settings_from_other_users():
    page = (ROOT / "docs" / "hosting.md").read_text()
    modes = re.findall(r"^install .*-m (\d+) .*/etc/paravia\S*$", page, re.MULTILINE)
    assert [mode[-1] for mode in modes] == ["0", "0"]


def test_the_wrapper_runs_what_the_unit_runs():
    unit = dict(re.findall(r"^(\w+)=(.*)", (DEPLOY / "paravia.service").read_text(), re.MULTILINE))
    wrapper = (DEPLOY / "paravia").read_text()
    assert f"export {unit['Environment']}\n" in wrapper
    assert f"-u {unit['User']} -- {unit['ExecStart'].split()[0]} " in wrapper
    assert f"PARAVIA_DATA=/var/lib/{unit['StateDirectory']}" in unit["Environment"].split()


def test_the_image_is_given_all_that_the_wheel_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    needed = {package.split("/")[0] for package in packages}
    needed |= {"pyproject.toml", "constraints.txt", project["project"]["readme"]}
    copies = re.findall(r"^COPY (?!--)(.*) \S+$", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE)
    allowed = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    assert set(" ".join(copies).split()) == set(allowed) == needed


async def test_the_images_health_check_fails_while_writes_do(house):
    _, *command = json.loads(
        re.search(r"^ +CMD (.*)", (DEPLOY / "Dockerfile").read_text(), re.M)[1]
    )
    await house.restart(metrics_port=0)
    environment = {"PARAVIA_METRICS_PORT": str(house.server.ports["metrics"])}

    async def check():
        process = await asyncio.create_subprocess_exec(sys.executable, *command, env=environment)
        return await process.wait()

    _, *players = await house.table("Ada", "Bruno")
    mover = await mover_among(players)
    assert await check() == 0
    house.fail_writes()
    assert "not_saved" in (await mover.do("auto")).codes
    assert await check() == 1


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in held]


def write_nginx_conf(folder, http, https, web, without):
    """Write the example configuration with other addresses and files, less some headers."""
    site = re.sub(r".*listen \[::\].*\n", "", (DEPLOY / "nginx.conf").read_text())
    for header in without:
        site = re.sub(f".*proxy_set_header {header} .*\n", "", site)
    for theirs, ours in {
        "listen 80;": f"listen 127.0.0.1:{http};",
        "listen 443 ": f"listen 127.0.0.1:{https} ",
        "127.0.0.1:8080": f"127.0.0.1:{web}",
        "/etc/letsencrypt/live/games.example.org/fullchain.pem": f"{folder}/cert.pem",
        "/etc/letsencrypt/live/games.example.org/privkey.pem": f"{folder}/key.pem",
        "/var/log/nginx": str(folder),
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    assert site.count("listen ") == site.count("listen 127.0.0.1:")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log access.log; {scratch}\n{site}}}"
    )


@pytest.fixture
def without():
    """The headers that the proxy does not pass on."""
    return ()


@pytest.fixture
async def proxy(house, tmp_path, without):
    """Run nginx before the browser door, and yield its two ports and a context that trusts it."""
    nginx = program("nginx")
    await house.restart(web_port=0, trust_proxy=True)
    _, trust = certificates.make(tmp_path)
    http, https = free_ports(2)
    write_nginx_conf(tmp_path, http, https, house.server.ports["web"], without)
    process = await asyncio.create_subprocess_exec(
        nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"
    )
    try:
        # It writes that file once it listens.
        await eventually(lambda: (tmp_path / "nginx.pid").exists() or process.returncode)
        assert process.returncode is None
        yield http, https, trust
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def test_a_browser_plays_through_nginx_and_cannot_claim_an_address(house, proxy):
    _, https, trust = proxy
    claims = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "http"}
    house.clients.append(ada := await WebClient.connect(https, ssl=trust, headers=claims))
    await ada.sign_up("Ada", "lady")
    assert await ada.open_table("new")
    assert ada.set_cookie["secure"]
    assert "not_encrypted" not in ada.all_codes
    assert [v.address for v in house.hall.presence.everyone if v.account] == ["127.0.0.1"]

    elsewhere = {"Origin": "https://b.example", "X-Forwarded-Host": "b.example"}
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await WebClient.connect(https, ssl=trust, headers=elsewhere)


@pytest.mark.parametrize(
    ("without", "causes"),
    [
        (["Upgrade"], ["Upgrade"]),
        (["Connection"], ["Upgrade"]),
        (["Host", "X-Forwarded-Host"], ["Host"]),
        (["Upgrade", "Connection", "Host", "X-Forwarded-Host"], ["Upgrade", "Host"]),
    ],
)
async def test_a_header_that_nginx_does_not_pass_on_is_logged_once(proxy, caplog, causes):
    _, https, trust = proxy
    for _ in range(3):
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await WebClient.connect(https, ssl=trust, link="CDFHJK-LMQR")
    warnings = [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]
    assert [re.search("Upgrade|Host", warning)[0] for warning in warnings] == causes
    assert "LMQR" not in caplog.text


async def test_nginx_leads_to_https_and_logs_no_link(house, proxy, tmp_path):
    http, https, trust = proxy
    link = "/t/CDFHJK-LMQR"
    async with aiohttp.ClientSession() as session:
        async with session.get(f"http://127.0.0.1:{http}{link}", allow_redirects=False) as moved:
            assert moved.headers["Location"] == f"https://127.0.0.1{link}"
        async with session.get(f"https://127.0.0.1:{https}{link}", ssl=trust) as page:
            assert (page.status, page.content_type) == (200, "text/html")
        await house.stop()
        async with session.get(f"https://127.0.0.1:{https}{link}", ssl=trust) as page:
            assert page.status == 502
    assert not any(link in (tmp_path / log).read_text() for log in ("access.log", "error.log"))
