assay_library(assay-dialect SOURCES *.cpp
  LINK MLIRArithDialect MLIRControlFlowDialect MLIRFuncDialect MLIRFuncInlinerExtension
       MLIRQuantDialect MLIRTensorDialect)
