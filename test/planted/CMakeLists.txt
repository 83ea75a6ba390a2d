assay_library(assay-planted SOURCES Planted*.cpp LINK assay-targets)
assay_library(assay-planted-hunt SOURCES Hunt.cpp LINK assay-planted assay-fuzzers)

assay_program(assay-planted-tests SOURCES HuntTest.cpp
  LINK assay-planted-hunt GTest::gtest_main)
gtest_discover_tests(assay-planted-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
