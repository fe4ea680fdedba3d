name: release
expected_capability: publish version 2.1.0
stages:
  - { stage: built, command: npm run build }
  - { stage: published, command: npm publish }
  - stage: served
    command: npm view
    output: /^2\.1\.0$/
    safe_next_check: Read `npm view cart versions` once, after a minute.
    stop_condition: Stop if 2.1.0 is still missing. Do not publish again.
