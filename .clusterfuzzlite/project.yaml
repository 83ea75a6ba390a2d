language: c++
fuzzing_engines:
  - libfuzzer
# MemorySanitizer would need an instrumented MLIR.
sanitizers:
  - address
  - undefined
