assay_program(assay-target-tests SOURCES *.cpp
  LINK assay-fuzzers GTest::gmock GTest::gtest_main DEPENDS assay-opt)
target_compile_definitions(assay-target-tests PRIVATE
  ASSAY_FAULTY_OPT="${CMAKE_CURRENT_SOURCE_DIR}/faulty-opt.sh"
  ASSAY_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared"
  ASSAY_OPT="$<TARGET_FILE:assay-opt>")
gtest_discover_tests(assay-target-tests DISCOVERY_MODE PRE_TEST)
