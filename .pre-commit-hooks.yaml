- id: agentic-guard
  name: agentic-guard
  description: Find prompt-injection risks in LLM agent code.
  language: python
  entry: agentic-guard scan
  args: [--strict]
  # A changed or deleted tool, prompt or setting affects agents in files that the commit does not touch.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
