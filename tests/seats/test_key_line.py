"""The line for authorized_keys holds the seat's command and one key, whatever it is given."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.game import Game
from tests.support.seats import Seat
from tests.support.systems import posix_only
from tracker.actions.seats.public_keys import public_key
from tracker.base.errors import Refused

pytestmark = posix_only("line for authorized_keys")

KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
RFC_4716 = (
    '---- BEGIN SSH2 PUBLIC KEY ----\r\nComment: "made on \\\r\nthe laptop"\r\n'
    f"{KEY[12:52]}\r\n{KEY[52:]}\r\n---- END SSH2 PUBLIC KEY ----\r\n"
)


def line_for(game, name, text=KEY):
    Path("key.pub").write_bytes(text.encode())
    return game(["seat", name, "--key", "key.pub"])["line"]


def command_in(line):
    assert line.startswith('restrict,pty,command="')
    return shlex.split(line.removeprefix('restrict,pty,command="').rpartition('" ')[0].replace('\\"', '"'))


@pytest.mark.parametrize(
    "text", [f"{KEY}\n", f'\ufeff{KEY} me@home" ,no-pty command="sh"\r\n\r\n', KEY.replace(" ", "\t"), RFC_4716]
)
def test_only_the_key_itself_is_taken(party, text):
    assert line_for(party, "Ila", text) == line_for(party, "Ila")
    assert line_for(party, "Ila").endswith(f'play" {KEY} miscast-Ila')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{KEY}\n{KEY}", "2 lines"),
        (f"{KEY} me\r{KEY}", "2 lines"),
        (f'command="sh" {KEY}', "not a plain public key"),
        (KEY.replace("ssh-ed25519", "ssh-rsa"), "not a plain public key"),
        ("-----BEGIN OPENSSH PRIVATE KEY-----\nabc", "private key"),
        ("", "not a plain public key"),
        (KEY[:-4], "cut short"),
        (KEY[:-3], "cut short"),
        (KEY[:32], "cut short"),
        (f"{KEY}AAAA", "damaged"),
        (f"{KEY[:40]} {KEY[40:]}", "cut short"),
        ("ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAAAAQE=", "too short"),
        (RFC_4716 * 2, "one key at a time"),
        (RFC_4716.replace("\r\n", " "), "RFC 4716"),
        (RFC_4716.replace(KEY[52:], ""), "cut short"),
        ("-----BEGIN PUBLIC KEY-----\nabc\n-----END PUBLIC KEY-----", "ssh-keygen -i"),
        ("PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none", "private key"),
    ],
)
def test_anything_but_one_plain_key_is_refused(party, text, message):
    Path("key.pub").write_bytes(text.encode())
    assert message in party.refused("seat Ila --key key.pub")


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen")
@pytest.mark.parametrize("kind", ["ed25519", "rsa -b 2048", "ecdsa -b 256", "ecdsa -b 384", "ecdsa -b 521"])
def test_a_real_key_is_read_in_both_forms_and_refused_wherever_it_is_cut(party, kind):
    subprocess.run(["ssh-keygen", "-q", "-N", "", "-C", "", "-f", "id", "-t", *kind.split()], check=True)
    key = Path("id.pub").read_text().strip()
    exported = subprocess.check_output(["ssh-keygen", "-e", "-f", "id.pub"], text=True)
    assert line_for(party, "Ila", exported) == line_for(party, "Ila", key)
    assert f" {key} " in line_for(party, "Ila", key)
    for length in range(len(key.rstrip("="))):
        with pytest.raises(Refused):
            public_key(key[:length])


def test_no_name_is_in_the_command(tmp_path):
    name = "Ila\" $(sh) 'x"
    game = Game(tmp_path / "my 'saves' $HOME", ["new", name], ["add", name, "--ruleset", "savage"])
    words = command_in(line := line_for(game, name))
    assert (Path(words[0]).is_absolute(), words[-5:-2], words[-1]) == (
        True,
        ["--saves", str(game.saves.resolve()), "--seat-id"],
        "play",
    )
    assert line.endswith(f"{KEY} miscast-Ila-sh-x")


class Invited(Seat):
    def flags(self):
        return ["--seat-id", self.name]


def test_the_line_follows_renames_and_never_comes_to_mean_another_mage(party):
    seat = Invited(party, command_in(line_for(party, "Ila"))[-2])
    party("rename Ila Ilara", "campaign rename Saga", "new test")
    assert "Ilara" in seat.text("set Ilara sp-=1")
    party("remove Ilara --campaign Saga", "add Ilara --ruleset spelljammer --campaign Saga")
    assert seat.refused("show") == "This seat's mage is no longer in play. Ask the GM."
