#!/usr/bin/env bash
# The GitHub Action's steps. The description goes from the event's file to a file of its own, never through a shell.
set -euo pipefail

# Only the script that posts the comment gets the token.
token=${INPUT_TOKEN:-}
unset INPUT_TOKEN

reports=$(mktemp -d "$RUNNER_TEMP/claim-audit.XXXXXX")

pull_request() {
  node -e '
    const event = JSON.parse(require("node:fs").readFileSync(process.env.GITHUB_EVENT_PATH, "utf8"));
    process.stdout.write(process.argv[1].split(".").reduce((value, key) => value?.[key], event.pull_request) ?? "");
  ' "$1"
}

refuse() {
  echo "::error title=claim-audit::$1"
  exit 2
}

base=${INPUT_BASE:-$(pull_request base.sha)}
[ -n "$base" ] || refuse "This run is not for a pull request. Set the inputs base and summary-file."
# The default checkout is a merge into the base branch as it is now, which may be past the event's base.
if [ -z "$INPUT_BASE" ] && [ "$(git rev-parse --quiet --verify 'HEAD^2' || true)" = "$(pull_request head.sha)" ]; then
  base=$(git rev-parse 'HEAD^1')
fi
git rev-parse --quiet --verify --end-of-options "$base^{commit}" >/dev/null ||
  refuse "The base commit is not in the checkout. Set fetch-depth: 0 on actions/checkout."

# The proof is evidence for the audit, which decides the job.
if [ "${1:-}" = prove ]; then
  options=("--base=$base")
  if [ "$INPUT_PROVE" != true ]; then options+=(-- sh -c "$INPUT_PROVE"); fi
  status=0
  node "$GITHUB_ACTION_PATH/bin/claim-audit.js" prove "${options[@]}" || status=$?
  case $status in
    0) echo proof=passed ;;
    1) echo proof=failed ;;
    3) echo proof=inconclusive ;;
    *) exit "$status" ;;
  esac >>"$GITHUB_OUTPUT"
  exit 0
fi

summary=${INPUT_SUMMARY_FILE:-$reports/description.md}
if [ -z "$INPUT_SUMMARY_FILE" ]; then
  pull_request body >"$summary"
  grep -q '[^[:space:]]' "$summary" || echo "<!-- The description is empty. -->" >"$summary"
fi

options=("--base=$base" --format=github "--output=comment=$reports/comment.md")
for format in json sarif html md; do options+=("--output=$reports/report.$format"); done
for input in "log:$INPUT_LOG" "artifact:$INPUT_ARTIFACT"; do
  while read -r path; do
    if [ -n "$path" ]; then options+=("--${input%%:*}=$path"); fi
  done <<<"${input#*:}"
done
if [ "$INPUT_STRICT" = true ]; then options+=(--strict); fi
if [ -n "$INPUT_FAIL_ON" ]; then options+=("--fail-on=$INPUT_FAIL_ON"); fi
if [ -n "$INPUT_TASK" ]; then options+=("--task=$INPUT_TASK"); fi

# With a comment, the job summary holds that in place of the long note.
note=${GITHUB_STEP_SUMMARY:-}
if [ "$INPUT_COMMENT" = true ]; then note=""; fi
status=0
GITHUB_STEP_SUMMARY=$note node "$GITHUB_ACTION_PATH/bin/claim-audit.js" check "${options[@]}" -- "$summary" || status=$?
case $status in
  0) outcome=passed ;;
  1) outcome=failed ;;
  3) outcome=inconclusive ;;
  *) exit "$status" ;;
esac
printf 'outcome=%s\nreports=%s\n' "$outcome" "$reports" >>"$GITHUB_OUTPUT"
if [ "$INPUT_COMMENT" = true ]; then
  cat "$reports/comment.md" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
  INPUT_TOKEN=$token node "$GITHUB_ACTION_PATH/scripts/post-comment.js" "$reports/comment.md"
fi
if [ "$outcome" = inconclusive ] && [ "$INPUT_ALLOW_INCONCLUSIVE" = true ]; then status=0; fi
exit "$status"
