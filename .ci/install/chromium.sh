#!/bin/sh
# Installs Debian's Chromium, in which the HTML report is tested. TARDYGRADA_CHROMIUM names another build.
set -eu
browser=${TARDYGRADA_CHROMIUM:-chromium}
if ! command -v "$browser" >/dev/null; then
  DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --no-install-recommends chromium fonts-dejavu-core
fi
"$browser" --version
