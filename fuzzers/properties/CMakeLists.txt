find_package(rapidcheck REQUIRED)
assay_library(assay-properties SOURCES *.cpp LINK assay-triage rapidcheck)
