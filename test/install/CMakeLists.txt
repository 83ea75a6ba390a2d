add_test(NAME install-prefix COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/prefix.sh ${PROJECT_BINARY_DIR})
add_test(NAME install-deb COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/deb.sh ${PROJECT_BINARY_DIR})
add_test(NAME install-find-package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/find-package.sh
  ${PROJECT_BINARY_DIR} -G ${CMAKE_GENERATOR} -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}
  -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS})
# Each writes the build folder's install manifest.
set_tests_properties(install-prefix install-deb install-find-package PROPERTIES
  SKIP_RETURN_CODE 77 RESOURCE_LOCK install-manifest)

# Gives clang-tidy the outside project's flags. It is not built here.
add_library(assay-outside-lint OBJECT EXCLUDE_FROM_ALL outside/OwnPass.cpp)
target_link_libraries(assay-outside-lint PRIVATE assay-properties)
