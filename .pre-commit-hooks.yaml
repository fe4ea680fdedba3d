- id: claim-audit
  name: claim-audit
  description: Stops a commit whose message claims what the change and the recorded runs do not back.
  entry: claim-audit commit-msg
  language: node
  stages: [commit-msg]
