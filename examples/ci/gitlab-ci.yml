# claim-audit is a dev dependency. The receipt travels from one job to the next.
default:
  image: node:22
  before_script:
    - npm ci

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"

test:
  script:
    - npx --no-install claim-audit run --log receipts.jsonl -- npm test
  artifacts:
    when: always
    paths: [receipts.jsonl]

claim-audit:
  needs: [test]
  when: always
  variables:
    GIT_DEPTH: 0
  script:
    # GitLab cuts this variable at 2,700 characters.
    - printenv CI_MERGE_REQUEST_DESCRIPTION | npx --no-install claim-audit --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --log receipts.jsonl --output audit.html
  artifacts:
    when: always
    paths: [audit.html]
