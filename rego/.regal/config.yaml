rules:
  imports:
    unresolved-reference:
      level: error
      # Regal does not read data.yaml.
      except-paths:
        - data.config
        - data.config.*
        - data.config.runs.*
  # The tests' helper functions swap in the fixture, as the tests themselves would.
  performance:
    with-outside-test-context:
      ignore:
        files: ["*_test.rego"]
  style:
    external-reference:
      ignore:
        files: ["*_test.rego"]
