# shellcheck shell=sh
# The set-up that scripts/run and scripts/test share. Source it from the project's root.

say() {
    printf '%s\n' "$*" >&2
}

fail() {
    say "$@"
    exit 1
}

have() {
    command -v "$1" >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        fail "There is no sudo here. Run this as root, then try again: $*"
    fi
}

package_manager() {
    for manager in apt-get dnf pacman apk brew; do
        if have "$manager"; then
            echo "$manager"
            return
        fi
    done
}

# install_package NAME [DEBIAN_NAME]
install_package() {
    manager=$(package_manager)
    package=$1
    [ "$manager" != apt-get ] || package=${2:-$1}
    [ -n "$manager" ] || fail "No known package manager here: install $package, then try again."
    say "Installing $package with $manager; this may ask for your password."
    case $manager in
        apt-get)
            # One dead third-party source fails the update without affecting our package.
            as_root apt-get update -qq || true
            as_root env DEBIAN_FRONTEND=noninteractive \
                apt-get install -qq --no-install-recommends "$package"
            ;;
        dnf) as_root dnf install -y "$package" ;;
        pacman) as_root pacman -S --needed --noconfirm "$package" ;;
        apk) as_root apk add "$package" ;;
        brew) brew install "$package" ;;
    esac || fail "Could not install $package: install it yourself, then try again."
}

ensure_redis() {
    have redis-server || install_package redis redis-server
    have redis-server || fail "The package is installed, but redis-server is not on PATH."
}

# One that cannot be installed fails the tests that need it, and the others still run.
ensure_test_programs() {
    have ps || (install_package procps-ng procps) || true
    have chromium-headless-shell || have chromium || have chromium-browser ||
        (have apt-get && install_package chromium-headless-shell) ||
        (install_package chromium) || true
    have gnubg || have /usr/games/gnubg || (install_package gnubg) || true
    have tinyproxy || (install_package tinyproxy tinyproxy-bin) || true
    have microsocks || (install_package microsocks) || true
    have caddy || (install_package caddy) || true
}

is_supported_python() {
    "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null
}

find_python() {
    # Unless asked, pyenv builds Python without the optimisation that a system's own has.
    case $(command -v python3) in
        */.pyenv/*) first=/usr/bin/python3 ;;
        *) first=python3 ;;
    esac
    for candidate in "$first" python3 python3.14 python3.13 python3.12 python3.11 python; do
        if is_supported_python "$candidate"; then
            echo "$candidate"
            return
        fi
    done
}

has_usable_venv() {
    is_supported_python .venv/bin/python || return
    # One that uv made has no pip.
    .venv/bin/python -c 'import pip' 2>/dev/null || .venv/bin/python -m ensurepip >/dev/null 2>&1
}

make_venv() {
    python=$(find_python)
    [ -n "$python" ] || fail "The bot needs Python 3.11 to 3.14, and none is on PATH: install one, then try again."
    # Debian and Ubuntu ship this part of Python as a package of its own.
    if ! "$python" -c 'import ensurepip' 2>/dev/null && have apt-get; then
        install_package "$("$python" -c 'import sys; print("python3.%d-venv" % sys.version_info[1])')"
    fi
    say "Creating .venv with $("$python" --version)."
    "$python" -m venv --clear .venv || fail "Could not create $PWD/.venv."
}

# ensure_project EXTRAS, such as '[dev]' or ''
ensure_project() {
    extras=$1
    stamp=.venv/installed
    # An editable install points at this folder, so moving the project needs a new one too.
    inputs=$({ pwd -P; cat pyproject.toml constraints.txt; } | cksum)
    if is_supported_python .venv/bin/python; then
        case $(cat "$stamp" 2>/dev/null) in
            "$inputs;$extras"*) return ;;
        esac
    fi
    has_usable_venv || make_venv
    say "Installing the Python packages into .venv."
    rm -f "$stamp"
    .venv/bin/python -m pip install --quiet --disable-pip-version-check \
        -c constraints.txt -e ".$extras" || fail "Could not install the Python packages."
    ensure_short_engine
    echo "$inputs;$extras" >"$stamp"
}

# Linux on ARM has no wheel of it, and the bot can do without.
ensure_short_engine() {
    .venv/bin/python -m pip show --quiet bgsage 2>/dev/null && return
    say "Building the short nardy engine, which takes some minutes."
    .venv/bin/python -m pip install --quiet --disable-pip-version-check \
        -c constraints.txt -e '.[short]' >/dev/null 2>&1 ||
        say "It was not built, so the computer will not play short nardy." \
            "Install a C++ compiler, delete .venv and try again."
}
