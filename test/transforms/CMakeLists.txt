assay_program(assay-transforms-tests SOURCES *.cpp
  LINK assay-transforms MLIRParser GTest::gtest_main)
gtest_discover_tests(assay-transforms-tests DISCOVERY_MODE PRE_TEST)
