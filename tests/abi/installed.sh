# shellcheck shell=bash
# For the scripts that use clgauge as installed: under a prefix that nothing searches, moved since,
# and with a space in its path.
# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

unset MAKEFLAGS MAKELEVEL PKG_CONFIG_PATH
shared=$(mktemp -d)
trap 'rm -rf "$shared"' EXIT
make -s -C "$BUILD" install DESTDIR="$shared/staged" >/dev/null || die "make install failed"
TREE="$shared/moved here"
mv "$shared/staged" "$TREE"
PATH=$(dirname "$(find "$TREE" -name clgauge -type f -executable)"):$PATH
PC_FOLDER=$(dirname "$(find "$TREE" -name clgauge.pc)")
export PC_FOLDER
