assay_program(assay-triage-tests SOURCES *.cpp LINK assay-triage GTest::gtest_main)
target_compile_definitions(assay-triage-tests PRIVATE
  ASSAY_PINNED_PYTHON="${PROJECT_SOURCE_DIR}/.deps/venv/bin/python")
gtest_discover_tests(assay-triage-tests DISCOVERY_MODE PRE_TEST)
