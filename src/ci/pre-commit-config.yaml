# For a project's .pre-commit-config.yaml. It needs clide on the PATH, and PoCL.
repos:
  - repo: local
    hooks:
      - id: clide-check
        name: Build OpenCL kernels
        language: system
        # A change to one header can break any kernel, so all are checked, and the cache skips the unchanged.
        entry: clide check --device pocl --cache
        pass_filenames: false
        files: (\.(o?cl|opencl|clcpp|clh|h|inc|inl)|(^|/)clide\.toml)$
