assay_library(assay-rules SOURCES *.cpp LINK assay-triage LLVMTableGen)
