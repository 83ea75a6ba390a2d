assay_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name TensorFlow)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/canonicalize)
assay_tablegen(canonicalize/Rules.td canonicalize/Rules.inc -gen-rewriters)
assay_tablegen(canonicalize/Rules.td canonicalize/Rules2019.inc -gen-rewriters
  -DASSAY_UNGUARDED_RULES)
assay_tablegen(../dialect/TFOps.td OpList.inc -gen-op-defs)
add_public_tablegen_target(assay-transforms-tablegen)

assay_library(assay-transforms
  SOURCES *.cpp canonicalize/*.cpp dataflow/*.cpp inference/*.cpp shapes/*.cpp
  DEPENDS assay-transforms-tablegen
  LINK assay-dialect MLIRInferTypeOpInterface MLIRPass MLIRTransforms)
