set(ASSAY_FUZZ_FLAGS
  "-O1 -gline-tables-only -fno-omit-frame-pointer -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
  CACHE STRING "How the libFuzzer targets compile and link the in-tree compiler")
set(ASSAY_FUZZ_ENGINE -fsanitize=fuzzer CACHE STRING
  "The flag or archive that gives the libFuzzer targets their main")
separate_arguments(instrumentation UNIX_COMMAND "${ASSAY_FUZZ_FLAGS}")
separate_arguments(engine UNIX_COMMAND "${ASSAY_FUZZ_ENGINE}")

# Only the subject is instrumented: coverage of the judge would lead the search
# astray.
get_target_property(dialect_sources assay-dialect SOURCES)
get_target_property(transform_sources assay-transforms SOURCES)
get_target_property(common_headers assay-precompiled PRECOMPILE_HEADERS)
add_library(assay-instrumented STATIC EXCLUDE_FROM_ALL
  ${dialect_sources} ${transform_sources})
target_link_libraries(assay-instrumented PRIVATE assay-transforms)
target_compile_options(assay-instrumented PRIVATE "SHELL:${ASSAY_FUZZ_FLAGS}" -UNDEBUG)
target_precompile_headers(assay-instrumented PRIVATE ${common_headers})
set_target_properties(assay-instrumented PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(assay-libfuzzer OBJECT EXCLUDE_FROM_ALL)
assay_configure_target(assay-libfuzzer SOURCES *.cpp LINK assay-triage)

function(assay_link_fuzzer name harness)
  add_executable(${name} EXCLUDE_FROM_ALL)
  target_link_libraries(${name} PRIVATE ${harness} assay-libfuzzer ${ARGN} ${engine})
endfunction()

# The tests run each harness without the instrumented objects, which take minutes
# to compile.
add_custom_target(assay-fuzz-plain)
foreach(source Canonicalize Inference Parser Raise TensorFlow)
  string(TOLOWER assay-fuzz-${source} name)
  add_library(${name}-harness OBJECT EXCLUDE_FROM_ALL)
  assay_configure_target(${name}-harness SOURCES targets/${source}.cpp LINK assay-triage)
  if(source STREQUAL TensorFlow)
    assay_link_fuzzer(${name} ${name}-harness)
    add_dependencies(assay-fuzz-plain ${name})
  else()
    # The first definition wins. So the judge keeps its own copies of inline
    # functions, and the instrumented compiler replaces the ordinary one.
    assay_link_fuzzer(${name} ${name}-harness
      assay-triage assay-generators assay-targets assay-oracles
      $<LINK_LIBRARY:WHOLE_ARCHIVE,assay-instrumented>)
    target_link_options(${name} PRIVATE "SHELL:${ASSAY_FUZZ_FLAGS}")
    assay_link_fuzzer(${name}-plain ${name}-harness)
    add_dependencies(assay-fuzz-plain ${name}-plain)
  endif()
endforeach()
if(ASSAY_BUILD_TESTS AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set_target_properties(assay-fuzz-plain PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()
