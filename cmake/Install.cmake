# What `cmake --install` puts in a prefix. Programs find their data relative to
# themselves, so a prefix can be moved, and the build folder is laid out alike.

get_property(libraries GLOBAL PROPERTY ASSAY_LIBRARIES)
set(programs assay assay-opt assay-worker)
add_custom_target(assay-installables)
add_dependencies(assay-installables ${programs} ${libraries})

foreach(target assay-base ${libraries} ${programs})
  string(REGEX REPLACE "^assay-" "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
endforeach()
install(TARGETS assay-base ${libraries} ${programs} EXPORT assay
  RUNTIME DESTINATION bin ARCHIVE DESTINATION lib/assay)

foreach(folder ${product_folders})
  if(NOT folder STREQUAL tools)
    install(DIRECTORY ${folder} DESTINATION include/assay FILES_MATCHING PATTERN *.h
      REGEX "/(rules/include|fuzzers/libfuzzer)$" EXCLUDE)
  endif()
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib DESTINATION include/assay
  FILES_MATCHING PATTERN *.h.inc PATTERN CMakeFiles EXCLUDE)

# What rule files include.
list(GET MLIR_INCLUDE_DIRS 0 mlir_includes)
set(data share/assay)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${data}/include)
foreach(folder ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/rules/include/tensorflow
               ${mlir_includes}/mlir)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/${data}/include/${name} SYMBOLIC)
  install(DIRECTORY ${folder}/ DESTINATION ${data}/include/${name}
    FILES_MATCHING PATTERN *.td)
endforeach()

# Never installed: the pinned wheel belongs to the checkout.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/.deps/wheel/tensorflow
  ${PROJECT_BINARY_DIR}/${data}/tensorflow SYMBOLIC)

install(FILES README.md DESTINATION share/doc/assay)
install(DIRECTORY docs DESTINATION share/doc/assay)

include(CMakePackageConfigHelpers)
configure_file(cmake/assayConfig.cmake.in cmake/assayConfig.cmake @ONLY)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/cmake/assayConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(EXPORT assay NAMESPACE assay:: FILE assayTargets.cmake DESTINATION lib/cmake/assay)
install(FILES cmake/StaticMLIR.cmake ${PROJECT_BINARY_DIR}/cmake/assayConfig.cmake
  ${PROJECT_BINARY_DIR}/cmake/assayConfigVersion.cmake DESTINATION lib/cmake/assay)
