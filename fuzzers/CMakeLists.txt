assay_library(assay-fuzzers SOURCES *.cpp LINK assay-triage)
add_subdirectory(properties)
add_subdirectory(libfuzzer)
