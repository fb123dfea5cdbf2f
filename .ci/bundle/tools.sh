# shellcheck shell=bash disable=SC2034
# What the scripts in .ci share: where things are, and installing tools.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=${LIFEPAD_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/lifepad-packaging}

case $(uname) in
Linux) host=linux ;;
Darwin) host=macos ;;
*) host=windows PATH="$PATH:/c/Program Files (x86)/NSIS" ;;
esac

# install_for PROGRAM... -- DEBIAN_PACKAGE...
install_for() {
    local programs=() sudo=
    while [ "$1" != -- ]; do
        programs+=("$1")
        shift
    done
    shift
    hash "${programs[@]}" 2>/dev/null && return
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# make_venv FOLDER sets $python.
make_venv() {
    if [ "$host" = windows ]; then
        python=$1/Scripts/python.exe
        [ -x "$python" ] || python -m venv "$1"
    else
        python=$1/bin/python
        [ -x "$python" ] || python3 -m venv "$1"
    fi
}

# Windows's Python, from conda-forge, and a Wine to run it in. It is 3.11, as 3.12 aborts on Wine 8.
prepare_wine() {
    export WINEPREFIX=$tools/wine WINEDEBUG=-all LANG=C.UTF-8
    export WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b"
    if [ ! -e "$tools/python/python.exe" ]; then
        hash micromamba 2>/dev/null || { echo "Windows's Python comes by micromamba: install that." >&2 && exit 2; }
        micromamba create -q -y -r "$tools/mamba" -p "$tools/python" --platform win-64 -c conda-forge python=3.11
    fi
    [ -d "$WINEPREFIX" ] || { wineboot -i && wine winecfg -v win10; } >/dev/null 2>&1
}
