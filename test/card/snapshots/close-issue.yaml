# Failed: `close_issue` did not have its effect: `get_issue` then showed `{"number":41,"state":"open"}`
# Breakpoint: The run did not get as far as "expected side effect confirmed".
# Next: Read the target's state once with `get_issue`, after a pause, in case the change was slow to show.
# When to stop: Stop if it is still unchanged, and report that the action returned without effect.
version: 1
run_id: close-issue.jsonl
surface: jsonl log
expected_capability: call `close_issue` on 41
chain:
  - stage: entry/session available
    observation: the session was running, and made the call
    status: passed
    at: examples/cards/close-issue.jsonl:3
  - stage: tool registered and discoverable
    observation: "`close_issue` answered"
    status: passed
    at: examples/cards/close-issue.jsonl:3
  - stage: target state readable
    observation: '`get_issue` returned `{"number":41,"state":"open"}`'
    status: passed
    at: examples/cards/close-issue.jsonl:2
  - stage: target action returned
    observation: "`close_issue` returned"
    status: passed
    at: examples/cards/close-issue.jsonl:3
  - stage: expected side effect confirmed
    observation: '`get_issue` then showed `{"number":41,"state":"open"}`'
    status: failed
    at: examples/cards/close-issue.jsonl:4
last_confirmed_stage: target action returned
first_breakpoint: expected side effect confirmed
safe_next_check: Read the target's state once with `get_issue`, after a pause, in case the change was slow to show.
stop_condition: Stop if it is still unchanged, and report that the action returned without effect.
summary: 'Failed: `close_issue` did not have its effect: `get_issue` then showed `{"number":41,"state":"open"}`'
boundary:
  hypothesis: unknown
  basis: '`get_issue` then showed `{"number":41,"state":"open"}`'
chain_name: tool
attempts:
  - attempt: 1
    action: close_issue
    outcome: succeeded
    observation: returned
    at: examples/cards/close-issue.jsonl:3
external_actions:
  - action: close_issue
    outcome: succeeded
    at: examples/cards/close-issue.jsonl:3
stop_reason: unknown
timeline:
  - event: first_event
    detail: "`get_issue`"
    at: examples/cards/close-issue.jsonl:2
  - event: tool
    detail: "`get_issue` returned"
    at: examples/cards/close-issue.jsonl:2
  - event: tool
    detail: "`close_issue` returned"
    at: examples/cards/close-issue.jsonl:3
  - event: tool
    detail: "`get_issue` returned"
    at: examples/cards/close-issue.jsonl:4
  - event: last_event
    detail: "`get_issue`"
    at: examples/cards/close-issue.jsonl:4
  - event: final_state
    detail: the last call ended without an error
usage:
  tool_calls: 3
