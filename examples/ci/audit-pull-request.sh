#!/bin/sh
# Audits a pull request's description against its diff, with no checkout. Further options go to claim-audit.
# Usage: audit-pull-request.sh NUMBER [--log ci.log]
set -eu
number=$1
shift
diff=$(mktemp)
trap 'rm -f "$diff"' EXIT
gh pr diff "$number" >"$diff"
gh pr view "$number" --json body --jq .body | claim-audit --no-git --diff "$diff" "$@"
