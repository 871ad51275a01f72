#!/bin/sh
# actionlint and shellcheck check the release workflow, the action and the recipes.
set -eu
prefix="$(cd "$(dirname "$0")/../.." && pwd)/build/tools/actionlint"
[ -x "$prefix/bin/actionlint" ] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge actionlint shellcheck
