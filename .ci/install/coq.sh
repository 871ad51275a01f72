#!/bin/bash
# Debian's Coq, for `npm run proofs`. Its recommended OCaml tools are not needed to check proofs.
set -euo pipefail
command -v coqc >/dev/null || DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends coq
