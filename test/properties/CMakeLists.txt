assay_program(assay-property-tests SOURCES *.cpp
  LINK assay-fuzzers assay-properties assay-planted GTest::gtest_main)
gtest_discover_tests(assay-property-tests DISCOVERY_MODE PRE_TEST
  PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=500")
