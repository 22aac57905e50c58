# For https://pre-commit.com. docs/baseline.md shows how to use them.
- id: permc-build
  name: permc build --check
  description: The settings are what the policy builds, and its tests and proofs pass.
  entry: permc build --check
  language: node
  files: (^|/)\.claude/|\.perm$
  pass_filenames: false
- id: permc-check
  name: permc check
  description: No rule in the policy or the settings is dead, void or unsafe.
  entry: permc check
  language: node
  files: (^|/)\.claude/|\.perm$
  pass_filenames: false
