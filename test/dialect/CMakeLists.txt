assay_program(dialect-test SOURCES *.cpp LINK assay-dialect MLIRParser GTest::gtest_main)
target_compile_definitions(dialect-test PRIVATE
  ASSAY_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
gtest_discover_tests(dialect-test DISCOVERY_MODE PRE_TEST)
