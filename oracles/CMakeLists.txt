assay_library(assay-oracles SOURCES */*.cpp interpreter/dataflow/*.cpp
  LINK assay-dialect Eigen3::Eigen)
