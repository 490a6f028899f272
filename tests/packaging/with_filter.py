"""Usage: with_filter.py UNIT REFUSAL PROGRAM [ARGUMENT...]

Runs a program under a systemd unit's SystemCallFilter lines, with no systemd running.
REFUSAL is "kill", which lets no refused call go unnoticed, or "errno" for the unit's
own answer.
"""

import errno
import os
import re
import subprocess
import sys

import seccomp

NOBODY = 65534


def expand(names, listing):
    """The calls that some names stand for. A name that starts with @ is a group."""
    calls = set()
    for name in names:
        if name.startswith("@"):
            group = re.search(rf"^{name}\n((?: .*\n)+)", listing, re.M)[1]
            calls |= expand(re.findall(r"^ +([@\w-]+)$", group, re.M), listing)
        else:
            calls.add(name)
    return calls


def allowed_calls(unit):
    """Each line adds to the calls that are allowed, or with ~ takes from them."""
    command = ["systemd-analyze", "--quiet", "syscall-filter"]
    listing = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)
    calls = set()
    for removes, names in re.findall(r"^SystemCallFilter=(~?)(.*)", unit, re.M):
        named = expand(names.split(), listing)
        calls = calls - named if removes else calls | named
    return calls


def main(unit_path, refusal, *command):
    with open(unit_path, encoding="utf-8") as file:
        unit = file.read()
    number = getattr(errno, re.search(r"^SystemCallErrorNumber=(.*)", unit, re.M)[1])
    actions = {"kill": seccomp.KILL_PROCESS, "errno": seccomp.ERRNO(number)}
    rules = seccomp.SyscallFilter(actions[refusal])
    for name in allowed_calls(unit):
        # systemd lists the calls of every architecture, and some newer than libseccomp.
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:
            rules.add_rule(seccomp.ALLOW, name)

    # The unit's user is not root, and SQLite makes other calls as root. The program is
    # opened first, since that user may not be able to reach its folder.
    program = os.open(command[0], os.O_RDONLY)
    if os.getuid() == 0:
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    rules.load()
    os.execve(program, command, os.environ)


main(*sys.argv[1:])
