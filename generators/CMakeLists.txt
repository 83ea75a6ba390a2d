assay_library(assay-generators SOURCES *.cpp */*.cpp
  LINK assay-oracles assay-transforms)
