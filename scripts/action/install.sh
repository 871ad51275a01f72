#!/usr/bin/env bash
# The GitHub Action's first step: finds, downloads or builds the executable, and puts it on the PATH.
set -euo pipefail

folder=$(mktemp -d "$RUNNER_TEMP/tardygrada.XXXXXX")
name=tardygrada
if [ "$RUNNER_OS" = Windows ]; then name=tardygrada.exe; fi

if [ -n "${EXECUTABLE:-}" ]; then
  install -m 755 "$EXECUTABLE" "$folder/$name"
elif [[ ${ACTION_REF:-} =~ ^v[0-9]+\.[0-9]+\.[0-9]+ ]]; then
  case $RUNNER_OS in Linux) system=linux ;; macOS) system=darwin ;; *) system=win32 ;; esac
  archive=tardygrada-$system-$(tr '[:upper:]' '[:lower:]' <<<"$RUNNER_ARCH").tar.gz
  cd "$folder"
  for file in "$archive" SHA256SUMS; do
    curl --fail --silent --show-error --location --retry 3 --remote-name \
      "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/$file"
  done
  grep " $archive\$" SHA256SUMS >expected
  if [ "$system" = darwin ]; then shasum -a 256 --check expected; else sha256sum --check expected; fi
  tar -xzf "$archive"
else
  npm --prefix "$GITHUB_ACTION_PATH" run build
  install -m 755 "$GITHUB_ACTION_PATH/dist/$name" "$folder/$name"
fi

"$folder/$name" --version
echo "$folder" >>"$GITHUB_PATH"
