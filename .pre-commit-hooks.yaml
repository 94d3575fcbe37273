- id: jevet
  name: jevet
  description: Checks the commit message against the staged change, and blocks credentials.
  entry: jevet commit
  language: node
  stages: [commit-msg]
  always_run: true
  # Without this, pre-commit hides the warnings of a hook that passes.
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: jevet-secrets
  name: jevet secrets
  description: Blocks credentials in the staged change. Needs no key and sends nothing.
  entry: jevet commit --secrets-only
  language: node
  stages: [pre-commit]
  always_run: true
  pass_filenames: false
  minimum_pre_commit_version: "3.2.0"
