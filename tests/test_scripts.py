"""The set-up that `scripts/run` and `scripts/test` share."""

import re
import subprocess
import sys
from pathlib import Path

SETUP = Path(__file__).parents[1] / "scripts/setup.sh"


def fake_python(path, version):
    """A Python that claims that version, whatever it is asked with -c."""
    path.parent.mkdir(parents=True, exist_ok=True)
    claim = f"import sys; sys.version_info = {version}; exec(sys.argv[2])"
    path.write_text(f'#!/bin/sh\nexec {sys.executable} -c "{claim}" - "$2"\n')
    path.chmod(0o700)


def shell(folder, command):
    script = ["/bin/sh", "-c", f". {SETUP}; {command}"]
    return subprocess.run(script, cwd=folder, env={"PATH": str(folder)}, capture_output=True)


def test_a_python_that_is_too_new_is_passed_over_and_its_venv_is_not_reused(tmp_path):
    for name in ("python3", ".venv/bin/python"):
        fake_python(tmp_path / name, (3, 15, 0))
    assert b"3.11 to 3.14" in shell(tmp_path, "has_usable_venv || make_venv").stderr
    fake_python(tmp_path / "python3.13", (3, 13, 1))
    assert shell(tmp_path, "find_python").stdout == b"python3.13\n"


def test_the_systems_python_goes_before_pyenvs_if_it_is_supported(tmp_path):
    fake_python(tmp_path / ".pyenv/python3", (3, 12, 0))
    for supported, chosen in (("*", b"/usr/bin/python3\n"), ("python3", b"python3\n")):
        only = f"is_supported_python() {{ case $1 in {supported}) ;; *) false ;; esac; }}"
        assert shell(tmp_path, f"PATH=$PWD/.pyenv; {only}; find_python").stdout == chosen


def test_the_programs_that_tests_need_are_installed_and_one_failure_stops_no_other(tmp_path):
    (tmp_path / "brew").write_text('#!/bin/sh\necho "$2"\n[ "$2" != chromium ]\n')
    (tmp_path / "brew").chmod(0o700)
    only_brew = 'have() { [ "$1" = brew ]; }'
    installed = shell(tmp_path, f"set -e; {only_brew}; ensure_test_programs").stdout.split()
    assert installed == b"procps-ng chromium gnubg tinyproxy microsocks caddy".split()


def test_no_test_is_skipped_for_want_of_a_program():
    tests = set(Path(__file__).parent.rglob("*.py")) - {Path(__file__)}
    assert not [path.name for path in tests if re.search(r"pytest\S*skip", path.read_text())]
