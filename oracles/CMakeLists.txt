assay_library(assay-oracles SOURCES */*.cpp interpreter/dataflow/*.cpp
  LINK assay-dialect Eigen3::Eigen)

# Z3 is loaded when it is first needed, and not linked.
file(REAL_PATH ${Z3_LIBRARY} z3_file)
target_include_directories(assay-oracles SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
set_source_files_properties(solver/Z3.cpp PROPERTIES
  COMPILE_DEFINITIONS ASSAY_Z3_LIBRARY="${z3_file}")
