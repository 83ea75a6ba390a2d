find_package(benchmark REQUIRED)

assay_program(assay-bench-compiler SOURCES CompilerScaling.cpp
  LINK assay-transforms MLIRParser benchmark::benchmark)
