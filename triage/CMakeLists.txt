assay_library(assay-triage SOURCES *.cpp */*.cpp LINK assay-generators assay-targets)
