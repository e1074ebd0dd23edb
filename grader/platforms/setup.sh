#!/usr/bin/env bash
# Gradescope runs this once. Its own harness needs the system's Python, so that is left as it is.
set -euo pipefail
root="$(cd "${AUTOGRADER_ROOT:-/autograder}" && pwd)"
python="${PYTHON:-python3}"

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
  echo "bayesym needs Python 3.10 or later. Choose Ubuntu 22.04 or a later base image." >&2
  exit 1
fi
if ! "$python" -c 'import ensurepip, venv' 2>/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3-venv
fi
"$python" -m venv --clear "$root/venv"
"$root/venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$root/source/requirements.txt"
"$root/venv/bin/python" -m compileall -q "$root/source/lib"

# A package that cannot mark should fail now, and not at a student's submission.
cd "$root/source/lib"
"$root/venv/bin/python" -E -m bayesym solve "$root"/source/problem/*.yaml --format json >/dev/null
