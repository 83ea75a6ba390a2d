assay_library(assay-oracles SOURCES */*.cpp LINK assay-dialect Eigen3::Eigen)
