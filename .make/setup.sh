#!/bin/sh
# Installs whatever is missing of the groups named in packages.txt, and does nothing if all is there.
set -eu

language_of() {
    case $1 in *.hpp) echo c++ ;; *) echo c ;; esac
}

has() {
    case $1 in
    command:*) command -v "${1#*:}" >/dev/null ;;
    header:*) echo "#include <${1#*:}>" | ${CC:-cc} -E -x "$(language_of "$1")" - >/dev/null 2>&1 ;;
    module:*) pkg-config --exists "${1#*:}" 2>/dev/null ;;
    package) dpkg-query -W -f '${Status}' "$2" 2>/dev/null | grep -q 'ok installed' ;;
    esac
}

missing=
descriptions=
while read -r group package probe description; do
    case " $* " in *" $group "*) ;; *) continue ;; esac
    has "$probe" "$package" && continue
    missing="$missing $package"
    descriptions="$descriptions
  $description (Debian: $package)"
done <"$(dirname "$0")/packages.txt"
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Please install these with your system's package manager:$descriptions" >&2
    exit 1
fi
as_root=
if [ "$(id -u)" != 0 ]; then
    as_root=sudo
    if ! command -v sudo >/dev/null; then
        echo "Please run as root: apt-get install$missing" >&2
        exit 1
    fi
fi
echo "Installing with ${as_root:+sudo }apt-get:$missing" >&2
$as_root apt-get update -qq >&2
# shellcheck disable=SC2086 # one word per package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
