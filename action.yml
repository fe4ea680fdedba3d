name: claim-audit
description: Audit a pull request's description against its diff and the job's receipts or reports.

inputs:
  log:
    description: Command logs or receipts, one path a line. Receipts in the git directory are found automatically.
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
    description: "`true` to also fail on failing checks, warnings and any claim that is not verified."
    default: "false"
  fail-on:
    description: Further statuses or findings to fail on, comma-separated.
    default: ""
  allow-inconclusive:
    description: "`true` to pass where the evidence can't decide."
    default: "false"
  comment:
    description: "`true` to post the result as one pull request comment, and update it on later runs. Needs `pull-requests: write`."
    default: "false"
  comment-key:
    description: A name that keeps this audit's comment apart from others on the same pull request.
    default: ""
  token:
    description: The token that posts the comment.
    default: ${{ github.token }}
  task:
    description: A file that says what was asked for, such as the text of the issue.
    default: ""
  prove:
    description: A test command to run on the old code and on the new before the audit, or `true` for that of the base commit's config.
    default: ""
  working-directory:
    description: Where the repository is checked out.
    default: .

outputs:
  outcome:
    description: passed, failed or inconclusive.
    value: ${{ steps.audit.outputs.outcome }}
  proof:
    description: With `prove`, one of passed, failed or inconclusive.
    value: ${{ steps.prove.outputs.proof }}
  reports:
    description: A folder that holds report.json, report.sarif, report.html, report.md and comment.md.
    value: ${{ steps.audit.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Build claim-audit
      shell: bash
      working-directory: ${{ github.action_path }}
      run: test -f dist/cli.cjs.cache || { npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run bundle; }

    # A step of its own, so that the pull request's tests do not run beside the token.
    - name: Prove the change
      id: prove
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_PROVE: ${{ inputs.prove }}
      run: case $INPUT_PROVE in "" | false) ;; *) bash "$GITHUB_ACTION_PATH/scripts/action.sh" prove ;; esac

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
        INPUT_TASK: ${{ inputs.task }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_COMMENT_KEY: ${{ inputs.comment-key }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
