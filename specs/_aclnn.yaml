# What every built-in spec starts from.
format: 1
release: "9.2"
deterministic: true
errors:
  161001: ["*-null"]
