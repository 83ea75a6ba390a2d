find_package(benchmark REQUIRED)

assay_program(assay-bench-compiler SOURCES CompilerScaling.cpp
  LINK assay-transforms MLIRParser benchmark::benchmark)

assay_program(assay-bench-interpreter SOURCES Interpreter.cpp
  LINK assay-generators benchmark::benchmark)

assay_program(assay-bench-dataflow SOURCES DataflowScaling.cpp
  LINK assay-oracles assay-transforms MLIRParser benchmark::benchmark)

assay_program(assay-bench-op-speed SOURCES OpSpeed.cpp OpCases.cpp
  LINK assay-generators assay-targets MLIRAsmParser)

assay_program(assay-bench-precision SOURCES InferencePrecision.cpp
  LINK assay-properties)

assay_program(assay-bench-reduce SOURCES Reduction.cpp LINK assay-triage)
set_source_files_properties(Reduction.cpp PROPERTIES COMPILE_DEFINITIONS
  "ASSAY_FAULTY_CASES=\"${PROJECT_SOURCE_DIR}/../shared/cases/faulty\";ASSAY_MLIR_REDUCE=\"${LLVM_TOOLS_BINARY_DIR}/mlir-reduce\"")

assay_program(assay-bench-prover SOURCES Prover.cpp
  LINK assay-generators assay-targets MLIRParser)
assay_program(assay-bench-throughput SOURCES Throughput.cpp LINK assay-fuzzers)
assay_program(assay-bench-planted SOURCES PlantedFaults.cpp
  LINK assay-planted-hunt)

assay_program(assay-bench-builtin SOURCES BuiltinSpeed.cpp
  LINK assay-generators assay-targets benchmark::benchmark)
assay_program(assay-bench-mutation SOURCES Mutation.cpp LINK assay-generators)
assay_program(assay-bench-search SOURCES Search.cpp LINK assay-fuzzers)
assay_program(assay-bench-commands SOURCES commands/*.cpp
  LINK assay-triage DEPENDS assay assay-opt)
