"""Reading a player's public SSH key."""

import base64
import re

from tracker.base.errors import Refused

# For each kind, the size in bytes of each field that follows the kind's own name. None is any size.
_FIELDS: dict[str, tuple[int | None, ...]] = {
    "ssh-ed25519": (32,),
    "ssh-rsa": (None, None),
    "ecdsa-sha2-nistp256": (8, 65),
    "ecdsa-sha2-nistp384": (8, 97),
    "ecdsa-sha2-nistp521": (8, 133),
    "sk-ssh-ed25519@openssh.com": (32, None),
    "sk-ecdsa-sha2-nistp256@openssh.com": (8, 65, None),
}
_LEAST_RSA_BITS = 1024  # sshd takes no shorter key
_NOT_PLAIN = "That is not a plain public key. Give one line that begins with its kind, such as ssh-ed25519."
_DAMAGED = "That key is cut short or damaged, so SSH would not take it. Ask for the whole .pub file."


def public_key(text: str) -> str:
    """The key's kind and its data, without its comment. `text` is a .pub file, or else in the form of RFC 4716."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if "PRIVATE KEY" in text or "PuTTY-User-Key-File" in text:
        raise Refused("That is a private key, which must stay with its owner. Ask for the file that ends in .pub.")
    if "BEGIN SSH2 PUBLIC KEY" in text:
        return _checked(_data_of_rfc_4716(lines))
    if re.search("BEGIN (RSA )?PUBLIC KEY", text):
        raise Refused("That key is in the PEM form. Convert it with: ssh-keygen -i -m PKCS8 -f FILE")
    if len(lines) > 1:
        raise Refused(f"That has {len(lines)} lines, and a public key has one. Give one key at a time, on one line.")
    words = text.split()
    if len(words) < 2 or words[0] not in _FIELDS:
        raise Refused(_NOT_PLAIN)
    key = _checked(words[1])
    if key.split()[0] != words[0]:
        raise Refused(_NOT_PLAIN)
    return key


def _data_of_rfc_4716(lines: list[str]) -> str:
    """What stands between the two markers, less the headers. A header that ends in a backslash has another line."""
    markers = [line for line in lines if line.startswith("----")]
    if len(markers) > 2:
        raise Refused("That has several keys. Give one key at a time.")
    if len(lines) < 3 or markers != [lines[0], lines[-1]]:
        raise Refused("That key is in the form of RFC 4716, but some of its lines are missing. Give its whole file.")
    joined = "\n".join(lines[1:-1]).replace("\\\n", "")
    return "".join(line for line in joined.splitlines() if ":" not in line)


def _checked(encoded: str) -> str:
    try:
        data = base64.b64decode(encoded, validate=True)
    except ValueError:
        raise Refused(_DAMAGED) from None
    name, *fields = _fields_in(data)
    kind = name.decode(errors="replace")
    if kind not in _FIELDS:
        raise Refused("That is no kind of key that SSH takes today. Ask for one from: ssh-keygen -t ed25519")
    sizes = _FIELDS[kind]
    has_odd_size = any(size not in (None, len(field)) for size, field in zip(sizes, fields, strict=False))
    if has_odd_size or len(fields) != len(sizes):
        raise Refused(_DAMAGED)
    if kind == "ssh-rsa" and int.from_bytes(fields[1]).bit_length() < _LEAST_RSA_BITS:
        raise Refused("That RSA key is too short for SSH to take. Ask for one from: ssh-keygen -t ed25519")
    return f"{kind} {base64.b64encode(data).decode()}"


def _fields_in(data: bytes) -> list[bytes]:
    """Each field is four bytes that give its size, and then that many."""
    fields: list[bytes] = []
    while data or not fields:
        end = 4 + int.from_bytes(data[:4])
        if len(data) < end:
            raise Refused(_DAMAGED)
        fields.append(data[4:end])
        data = data[end:]
    return fields
