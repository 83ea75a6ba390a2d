assay_library(assay-rules SOURCES *.cpp LINK assay-triage LLVMTableGen)

# Rule files include these. An installed copy lies beside the executable.
list(GET MLIR_INCLUDE_DIRS 0 mlir_includes)
set_source_files_properties(RuleFile.cpp PROPERTIES COMPILE_DEFINITIONS
  "ASSAY_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";ASSAY_MLIR_INCLUDES=\"${mlir_includes}\"")
install(DIRECTORY include/ ${mlir_includes}/mlir
  DESTINATION share/assay/include FILES_MATCHING PATTERN *.td)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/lib/dialect
  DESTINATION share/assay/include/lib FILES_MATCHING PATTERN *.td)
