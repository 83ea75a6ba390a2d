assay_program(assay-opt SOURCES assay-opt.cpp
  LINK assay-transforms MLIROptLib MLIRTransforms LLVMRemarks)
