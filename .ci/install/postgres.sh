#!/bin/sh
# Installs PostgreSQL with pgvector under build/tools. The tests that need it start their own server.
set -eu
prefix="$(cd "$(dirname "$0")/../.." && pwd)/build/tools/postgres"
if [ ! -x "$prefix/bin/postgres" ] || [ ! -f "$prefix/share/extension/vector.control" ]; then
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge postgresql 'pgvector>=0.8'
fi
"$prefix/bin/postgres" --version
