#!/bin/sh
# Usage: as-nobody.sh BUILD TESTS PATTERN
# Runs the lit tests that match as the user nobody, who may have no way into the
# checkout, and so gets copies. They are not in /tmp, which the sandbox treats
# apart.
set -eu
home=$(mktemp -d /var/tmp/fep-nobody.XXXXXX)
trap 'rm -rf "$home"' EXIT

mkdir -p "$home/build/lib" "$home/build/test"
cp -r "$1/bin" "$1/include" "$home/build"
cp -r "$1/lib/fep" "$home/build/lib"
cp -r "$2" "$home/test"
python3 - "$1" "$2" "$home" <<'END'
import os
import sys
from pathlib import Path

build, tests, home = map(os.path.normpath, sys.argv[1:])
site = Path(build, "test/lit.site.cfg.py").read_text()
site = site.replace(build, f"{home}/build").replace(tests, f"{home}/test")
Path(home, "build/test/lit.site.cfg.py").write_text(site)
END
chown -R 65534:65534 "$home"

lit=$(realpath "$1/test/lit")
cd "$home"
env -u TMPDIR -u TMP -u TEMP -u TEMPDIR HOME="$home" \
  setpriv --reuid 65534 --regid 65534 --clear-groups \
  python3 "$lit" -j1 -v build/test --filter "$3"
