find_program(ASSAY_LIT NAMES lit lit.py REQUIRED
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${ASSAY_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME executor-files COMMAND ${PROJECT_SOURCE_DIR}/test/shared/executor-files.sh
  $<TARGET_FILE:assay-opt> ${PROJECT_SOURCE_DIR}/../shared)
set_tests_properties(executor-files PROPERTIES SKIP_RETURN_CODE 77)
