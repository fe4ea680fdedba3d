# Save as .github/workflows/claim-audit.yml. OWNER is the account that hosts claim-audit.
name: claim-audit
on:
  pull_request:
    types: [opened, edited, synchronize, reopened]
permissions:
  contents: read
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: npm ci
      # claim-audit is a dev dependency here. Without it, write JUnit XML and give the action `artifact:`.
      - run: npx --no-install claim-audit run -- npm test
      - uses: OWNER/claim-audit@main
        if: ${{ !cancelled() }}
