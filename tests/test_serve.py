"""These tests run `paravia serve` as a host does."""

import codecs
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from paravia_server import settings
from paravia_server.app import banner
from paravia_server.app.server import running
from tests.support.process import PARAVIA, ROOT, paravia


async def test_it_says_how_to_connect_and_where_the_data_is(process):
    await process.start(PARAVIA, "serve")
    assert f"telnet 127.0.0.1 {process.port}" in process.invitation
    assert str(process.data) in process.invitation
    assert "--party" in process.invitation
    assert (await process.connect()).prompt == "Name: "


@pytest.mark.parametrize(
    ("host", "reach"),
    [("127.0.0.1", "machine"), ("192.168.1.5", "network"), ("games.example", "world")],
)
def test_an_address_is_labelled_with_its_reach(host, reach):
    assert banner.address(host) == (host, reach)


def test_a_party_invitation_has_the_link_first_and_the_ports_to_forward():
    party = settings.Settings(host="192.168.1.5", party=True)
    fingerprints = {"ed25519": "SHA256:abc", "rsa": "SHA256:def"}
    said = "\n".join(banner.invitation(party, party.doors, fingerprints))
    ways = [
        "http://192.168.1.5:8080",
        "ssh -p 2222 YOURNAME@192.168.1.5",
        "telnet 192.168.1.5 2323",
    ]
    assert [line.strip() for line in said.splitlines()[2:5]] == ways
    for part in ("this network only", "2323, 2222, 8080", "SHA256:abc"):
        assert part in said


def one_line(result, saying):
    code, output = result
    assert code != 0
    assert saying in output
    assert len(output.splitlines()) == 1


async def test_a_second_server_on_the_same_folder_gets_one_line(process):
    await process.start()
    one_line(await paravia("serve", data=process.data), "already using the data folder")
    assert (await process.newcomer("Ada")).prompt == "hall> "


async def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        one_line(await paravia("serve", "--port", port, data=tmp_path), "already in use")


@pytest.mark.parametrize("off", ['"off"', '" OFF "', "false"])
def test_any_door_can_be_off_even_at_a_party(tmp_path, off):
    (file := tmp_path / "f").write_text(f"port = {off}\nparty = true\ntls_port = {off}")
    assert settings.load({}, {}, file).doors == {"ssh": 2222, "web": 8080}
    assert settings.load({"ssh_port": "off"}, {"PARAVIA_WEB_PORT": "off"}, file).doors == {}


async def test_with_telnet_off_no_invitation_names_it(house):
    await house.stop()
    off = dict.fromkeys(("port", "tls_port", "metrics_port"), "off")
    chosen = settings.Settings(host="127.0.0.1", data=house.data, ssh_port=0, **off)
    async with running(chosen, house.clock) as server:
        assert list(server.ports) == ["ssh"]
        assert [way.split()[0] for way in server.hall.ways_in.commands] == ["ssh"]
        assert not any("telnet " in line for line in banner.invitation(chosen, server.ports, {}))


async def test_a_server_with_no_door_gets_one_line(tmp_path):
    result = await paravia("serve", "--port", "off", data=tmp_path / "data", metrics_port=0)
    one_line(result, "no other door")
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(("mode", "warnings"), [(0o644, 1), (0o640, 0)])
async def test_a_password_that_all_can_read_is_reported(process, tmp_path, mode, warnings):
    (file := tmp_path / "paravia.toml").write_text('alerts_email = "mailto://ada:sesame@localhost"')
    file.chmod(mode)
    await process.start(PARAVIA, "serve", config=file)
    assert process.log.read_text().count("readable by all") == warnings
    assert "sesame" not in process.log.read_text()


@pytest.mark.parametrize("folder", ["file", "file/below"])
async def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path, folder):
    (tmp_path / "file").touch()
    one_line(await paravia("serve", data=tmp_path / folder), "cannot write to the data folder")


async def test_it_runs_from_a_wheel_outside_the_checkout(process, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)  # noqa: ASYNC221
    (wheel,) = tmp_path.glob("*.whl")
    launch = (
        f"import sys; sys.path.insert(0, {str(wheel)!r})\n"
        "import paravia_protocol, paravia_rules, paravia_server.cli as cli\n"
        "assert all('.whl' in m.__file__ for m in (paravia_protocol, paravia_rules, cli))\n"
        "cli.main(['serve'])"
    )
    await process.start(sys.executable, "-c", launch)
    ada = await process.newcomer("Ada")
    await ada.do("play")
    assert ada.prompt == "1400 market> "


def test_a_flag_beats_a_variable_which_beats_the_file(tmp_path):
    file = tmp_path / "paravia.toml"
    file.write_text('port = 1\nhost = "a"\nmax-per-address = 3\ndata = "games"')
    loaded = settings.load({"port": "3"}, {"PARAVIA_PORT": "2", "PARAVIA_HOST": "b"}, file)
    assert (loaded.port, loaded.host, loaded.max_per_address) == (3, "b", 3)
    assert loaded.data == tmp_path / "games"


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + b"port = 2400\r\n",
        "port = 2400\r\n".encode("utf-16"),
        b'# a remark\rPort = "2400"\r',
    ],
)
def test_a_file_as_windows_saves_it_is_fine(tmp_path, saved):
    (tmp_path / "f").write_bytes(saved)
    assert settings.load({}, {}, tmp_path / "f").port == 2400


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("prot = 1", '"prot" is not a setting; the nearest is port'),
        ("port = 70000", "port must be a whole number from 0 to 65535"),
        ("port = true", "port must be a whole number"),
        ("host = 5", "host must be one line of text"),
        ("host = localhost", "line 1.*needs quotes"),
        ('data = "C:\\new"', "'single' quotes"),
        ('data = "~no-such-user/games"', "data must be a path whose ~"),
        ("[server]\nport = 1", "no sections"),
        ("#" * 70_000, "over 64 KiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, text, complaint):
    (tmp_path / "f").write_text(text)
    with pytest.raises(settings.SettingsError, match=complaint):
        settings.load({}, {}, tmp_path / "f")


def test_a_missing_file_and_a_stray_variable_are_named():
    with pytest.raises(settings.SettingsError, match="cannot read nowhere"):
        settings.load({}, {}, Path("nowhere"))
    (warning,) = settings.unknown_variables(["PARAVIA_PROT", "PARAVIA_PORT", "PATH"])
    assert warning.endswith("the nearest is PARAVIA_PORT")


def test_the_server_starts_without_the_libraries_of_what_is_switched_off():
    check = "import sys, paravia_server.app.server; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    assert not {"apprise", "asyncssh", "http_ece", "py_vapid", "smtplib"}.intersection(loaded)
