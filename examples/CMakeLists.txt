assay_program(assay-example-property SOURCES PassProperty.cpp LINK assay-properties)
add_test(NAME example-property COMMAND assay-example-property)
set_tests_properties(example-property PROPERTIES
  ENVIRONMENT "RC_PARAMS=seed=1 max_success=1000")
