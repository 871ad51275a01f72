#!/usr/bin/env bash
# The GitHub Action's second step. Every check that was asked for runs, and the step fails if any did.
set -euo pipefail
shopt -s nullglob

failed=0
# A verdict quotes its input, and the runner must not take that text for one of its own commands.
pause=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$pause"
trap 'echo "::$pause::"' EXIT

graphs=()
while read -r graph; do
  graph=${graph%$'\r'}
  if [ -n "$graph" ]; then graphs+=("--graph=$graph"); fi
done <<<"${GRAPHS:-}"

report() {
  local file=$1
  shift
  mkdir -p "$OUTPUT"
  tardygrada "$@" | tee "$OUTPUT/$file" || failed=1
}

check_claims() {
  # A new store has no checkpoint yet.
  before=$(tardygrada ledger checkpoint 2>/dev/null | sed -E 's/.*"size":([0-9]+).*/\1/') || before=0
  report claims.txt verify "--batch=$CLAIMS" ${graphs[@]+"${graphs[@]}"}
  tardygrada ledger log --kind verdict --after "$before" | while read -r entry _; do
    tardygrada receipt issue --entry "$entry" >"$OUTPUT/receipts/$entry.json"
  done
}

if [ -n "${CLAIMS:-}${DOCUMENT:-}" ]; then
  export TARDYGRADA_STORE=${TARDYGRADA_STORE:-$RUNNER_TEMP/tardygrada-store}
  mkdir -p "$OUTPUT/receipts"
  if [ -n "${CLAIMS:-}" ]; then check_claims; fi
  if [ -n "${DOCUMENT:-}" ]; then
    report document.txt verify "--doc=$DOCUMENT" "--html=$OUTPUT/document.html" "--receipts=$OUTPUT/receipts" \
      ${graphs[@]+"${graphs[@]}"}
  fi
  echo "key=$(tardygrada ledger key)" >>"$GITHUB_OUTPUT"
fi

if [ -n "${TRANSCRIPT:-}" ]; then report audit.txt audit -- "$TRANSCRIPT"; fi

if [ -n "${RECEIPTS:-}" ]; then
  receipts=("$RECEIPTS"/*.json)
  if [ -z "${KEY:-}" ] || [ ${#receipts[@]} = 0 ]; then
    echo "To check receipts, give the key that you trust and a folder that holds some: $RECEIPTS" >&2
    exit 2
  fi
  for receipt in "${receipts[@]}"; do tardygrada receipt check "--key=$KEY" -- "$receipt" || failed=1; done
fi

exit "$failed"
