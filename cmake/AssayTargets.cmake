# How the project's libraries, programs and TableGen outputs are declared.

# Flags and include paths that all of the project's code shares.
add_library(assay-base INTERFACE)
target_include_directories(assay-base INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/assay>)
target_include_directories(assay-base SYSTEM INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}> ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_compile_features(assay-base INTERFACE cxx_std_20)
target_link_libraries(assay-base INTERFACE MLIRIR Threads::Threads)
target_link_options(assay-base INTERFACE LINKER:--as-needed LINKER:--gc-sections)

# A fused multiply-add would make the reference results depend on the machine.
add_compile_options(-Wall -Wextra -Wno-unused-parameter
  -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno
  -ffunction-sections $<$<BOOL:${ASSAY_WERROR}>:-Werror>
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(assay-precompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(assay-precompiled PRIVATE assay-base)
target_precompile_headers(assay-precompiled PRIVATE
  <llvm/ADT/TypeSwitch.h> <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>
  <mlir/Dialect/Func/IR/FuncOps.h> <mlir/IR/Builders.h> <mlir/IR/BuiltinOps.h>
  <mlir/IR/DialectImplementation.h> <mlir/IR/Matchers.h>
  <mlir/IR/PatternMatch.h> <mlir/Pass/Pass.h> <chrono> <complex> <map>)

function(assay_configure_target name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK;DEPENDS" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${ARG_SOURCES})
  target_sources(${name} PRIVATE ${sources})
  target_link_libraries(${name} PUBLIC assay-base ${ARG_LINK})
  target_precompile_headers(${name} REUSE_FROM assay-precompiled)
  if(ARG_DEPENDS)
    add_dependencies(${name} ${ARG_DEPENDS})
  endif()
endfunction()

# assay_library(NAME SOURCES globs... [LINK libraries...] [DEPENDS targets...])
function(assay_library name)
  add_library(${name} STATIC)
  set_property(GLOBAL APPEND PROPERTY ASSAY_LIBRARIES ${name})
  assay_configure_target(${name} ${ARGN})
endfunction()

# assay_program(NAME SOURCES globs... [LINK libraries...] [DEPENDS targets...])
function(assay_program name)
  add_executable(${name})
  assay_configure_target(${name} ${ARGN})
endfunction()

# assay_tablegen(FILE.td OUTPUT FLAGS...) runs mlir-tblgen. Follow the calls of
# a folder with add_public_tablegen_target(NAME).
macro(assay_tablegen source output)
  set(LLVM_TARGET_DEFINITIONS ${source})
  tablegen(MLIR ${output} ${ARGN}
    EXTRA_INCLUDES ${PROJECT_SOURCE_DIR} ${MLIR_INCLUDE_DIRS})
endmacro()
