#!/bin/sh
# Put Lifepad in this user's menu of applications. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
quoted=$(printf %s "$here" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/lifepad.desktop"
    printf 'Exec="%s/lifepad" %%F\nIcon=%s/lifepad.png\n' "$quoted" "$here"
} >"$menu/lifepad.desktop"
echo "Added $menu/lifepad.desktop"
