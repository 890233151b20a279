# Hooks for pre-commit. Each checks a whole folder, since a change to one file can break a level in
# another, and since only a file's text tells whether it is a level. `args: [levels]` names another
# folder. The `-system` hooks run the levelsmith on your PATH, and the others build their own.
- &validate
  id: levelsmith-validate
  name: levelsmith validate
  description: Checks and solves every level.
  language: rust
  entry: levelsmith validate
  args: [.]
  pass_filenames: false
  # pre-commit matches no pattern against a deleted file, and deleting one can break a level too.
  always_run: true

- &fmt
  id: levelsmith-fmt
  name: levelsmith fmt --check
  description: Names the ice levels that `levelsmith fmt` would change.
  language: rust
  entry: levelsmith fmt --check
  args: [.]
  pass_filenames: false
  files: (?i)\.ya?ml$

- <<: *validate
  id: levelsmith-validate-system
  language: system

- <<: *fmt
  id: levelsmith-fmt-system
  language: system
