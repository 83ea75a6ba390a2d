assay_program(assay-unit-tests SOURCES *.cpp
  LINK assay-generators MLIRParser GTest::gtest_main)
gtest_discover_tests(assay-unit-tests DISCOVERY_MODE PRE_TEST)
