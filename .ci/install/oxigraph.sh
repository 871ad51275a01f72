#!/bin/sh
# Installs Oxigraph's own build of its server under build/tools, for the tests of SPARQL endpoints.
set -eu
prefix="$(cd "$(dirname "$0")/../.." && pwd)/build/tools/oxigraph"
if [ ! -x "$prefix/bin/oxigraph" ]; then
  python3 -m pip install --quiet --disable-pip-version-check --only-binary :all: --target "$prefix" oxigraph==0.5.13
fi
"$prefix/bin/oxigraph" --version
