rules:
  imports:
    unresolved-reference:
      level: error
      # Regal does not read data.yaml.
      except-paths:
        - data.config
        - data.config.*
