find_program(ASSAY_LIT NAMES lit lit.py REQUIRED
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${ASSAY_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(lit PROPERTIES TIMEOUT 900)

add_test(NAME executor-files COMMAND ${PROJECT_SOURCE_DIR}/test/shared/executor-files.sh
  $<TARGET_FILE:assay-opt> ${PROJECT_SOURCE_DIR}/../shared)
set_tests_properties(executor-files PROPERTIES SKIP_RETURN_CODE 77)

set(prove_upstream ${PROJECT_SOURCE_DIR}/test/shared/prove-upstream.sh $<TARGET_FILE:assay>)
add_test(NAME prove-rules-of-2019 COMMAND ${prove_upstream} 2019 ${PROJECT_SOURCE_DIR}/../shared)
add_test(NAME prove-current-rules COMMAND ${prove_upstream} current)
set_tests_properties(prove-rules-of-2019 prove-current-rules PROPERTIES SKIP_RETURN_CODE 77)
