#!/usr/bin/env bash
# Run the tests as another platform would: tests/emulate.sh windows|arm FOLDER [PYTEST ARGUMENTS]
# It needs micromamba and uv, and Debian's wine and wine64, or else qemu-user-static
# and libc6-arm64-cross.
# FOLDER keeps that platform's Python and compiled kernels between runs.
set -euo pipefail
platform=$1
folder=$(realpath -m "$2")
shift 2
cd "$(dirname "$0")/.."

set_up() { # conda's name for the platform, uv's name, and where packages go
  [ -e "$folder/ready" ] && return
  micromamba create -q -y -p "$folder/python" -c conda-forge --platform "$1" python=3.12
  uv pip install -q --python-version 3.12 --python-platform "$2" --only-binary :all: \
    --target "$folder/python/$3" -r pyproject.toml --extra cluster \
    hatchling hypothesis jsonschema pandas pypdf pytest 'rpds-py<0.18' # later ones need a newer Wine
  touch "$folder/ready"
}

case $platform in
windows)
  CONDA_OVERRIDE_WIN=10 set_up win-64 x86_64-pc-windows-msvc Lib/site-packages
  rm -f "$folder/python/DLLs/_wmi.pyd" # it hangs under Wine
  export WINEPREFIX=$folder/wine WINEDEBUG=-all PYTHONPATH="Z:$PWD"
  export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=;ucrtbase=n,b"
  winecfg -v win10
  # Wine's desktop is started first, or Graphviz would start it and leave it its pipes. And Wine
  # gives Python valid standard streams only if they are pipes.
  tests='import ctypes, pytest; ctypes.windll.user32.GetDesktopWindow(); exit(pytest.main())'
  : | wine "$folder/python/python.exe" -c "$tests" "$@" 2>&1 | cat
  ;;
arm)
  CONDA_OVERRIDE_GLIBC=2.28 set_up linux-aarch64 aarch64-manylinux_2_28 lib/python3.12/site-packages
  # The kernels are compiled by a child process, which must be emulated too.
  python=$folder/python/bin/emulated
  printf '#!/bin/sh\nexec qemu-aarch64-static -cpu neoverse-n1 -L /usr/aarch64-linux-gnu -0 "$0" "%s" "$@"\n' \
    "$folder/python/bin/python3.12" >"$python"
  chmod +x "$python"
  export EMULATED=1 # leaves out the checked builds, which would take most of an hour
  export PYTHONPATH=$PWD XDG_CACHE_HOME=$folder/cache
  "$python" -m treebuilder build serai -o "$folder/serai.json"
  cmp "$folder/serai.json" output/serai.json
  [ $# -gt 0 ] || set -- tests/solve/test_against_oracle.py
  "$python" -m pytest "$@"
  ;;
*)
  echo "The platform is windows or arm, not $platform." >&2
  exit 2
  ;;
esac
