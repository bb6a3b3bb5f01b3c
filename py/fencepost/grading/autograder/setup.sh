#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

# Ubuntu packages venv apart from Python.
if ! python3 -m venv venv >/dev/null 2>&1; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3 python3-venv
  python3 -m venv --clear venv
fi
venv/bin/python -m pip install --no-cache-dir --disable-pip-version-check -r requirements.txt

# Prepares the sandbox, and fails the build unless the reference gets full marks.
FENCEPOST_CACHE="${FENCEPOST_CACHE:-$PWD/cache}" PYTHONUTF8=1 venv/bin/python -m fencepost.grading.autograder.main prepare
