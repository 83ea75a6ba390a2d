cmake_minimum_required(VERSION 3.25)

include(cmake/Toolchain.cmake)
project(assay VERSION 0.1.0 LANGUAGES C CXX)

option(ASSAY_WERROR "Treat warnings as errors" OFF)
option(ASSAY_BUILD_TESTS "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)
include(cmake/AssayTargets.cmake)

set(product_folders lib oracles generators targets triage rules fuzzers tools)
foreach(folder ${product_folders})
  add_subdirectory(${folder})
endforeach()
include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(ASSAY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
  add_subdirectory(bench)
  add_subdirectory(examples)
endif()
