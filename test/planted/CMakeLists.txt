assay_library(assay-planted SOURCES Planted*.cpp LINK assay-targets)
