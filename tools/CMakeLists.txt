assay_program(assay-opt SOURCES assay-opt.cpp
  LINK assay-triage MLIROptLib MLIRTransforms LLVMRemarks)

assay_program(assay SOURCES assay/*.cpp LINK assay-fuzzers assay-rules)
set_source_files_properties(assay/Main.cpp PROPERTIES
  COMPILE_DEFINITIONS ASSAY_VERSION="${PROJECT_VERSION}")
