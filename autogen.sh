#!/bin/sh
# Makes ./configure in a fresh clone. A release tarball already has it.
set -eu
cd "$(dirname "$0")"
exec autoreconf --install
