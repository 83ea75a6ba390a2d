assay_program(assay-opt SOURCES assay-opt.cpp
  LINK assay-dialect MLIROptLib MLIRTransforms LLVMRemarks)
