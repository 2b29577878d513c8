- id: opgen-verify
  name: opgen verify
  description: Checks MLIR ODS definitions. It runs the opgen that is on the PATH.
  entry: opgen verify
  language: system
  files: \.td$
  # One run checks its files side by side, and reports on a shared include once.
  require_serial: true
