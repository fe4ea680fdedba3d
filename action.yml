name: claim-audit
description: Audit a pull request's description against its diff and the job's receipts or reports.

inputs:
  log:
    description: Command logs or receipts, one path a line. Receipts in the git directory are found unasked.
    default: ""
  artifact:
    description: Files or folders of results, such as JUnit XML, one path a line.
    default: ""
  summary-file:
    description: A file to audit in place of the pull request's description.
    default: ""
  base:
    description: The commit that the work started from. The pull request's base by default.
    default: ""
  strict:
    description: "`true` to also fail on red checks, warnings and any claim that is not verified."
    default: "false"
  fail-on:
    description: Further statuses or findings to fail on, comma-separated.
    default: ""
  allow-inconclusive:
    description: "`true` to pass where the evidence can't decide."
    default: "false"
  working-directory:
    description: Where the repository is checked out.
    default: .

outputs:
  outcome:
    description: passed, failed or inconclusive.
    value: ${{ steps.audit.outputs.outcome }}
  reports:
    description: A folder that holds report.json, report.sarif, report.html and report.md.
    value: ${{ steps.audit.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Build claim-audit
      shell: bash
      working-directory: ${{ github.action_path }}
      run: test -f dist/cli.cjs.cache || { npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run bundle; }

    - name: Audit the description
      id: audit
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_LOG: ${{ inputs.log }}
        INPUT_ARTIFACT: ${{ inputs.artifact }}
        INPUT_SUMMARY_FILE: ${{ inputs.summary-file }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ALLOW_INCONCLUSIVE: ${{ inputs.allow-inconclusive }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
