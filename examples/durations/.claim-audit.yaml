checks:
  - name: parser
    when: ["src/parser/**"]
    run: npm test
    with_changes: ["fixtures/**", "test/**"]
    level: block
