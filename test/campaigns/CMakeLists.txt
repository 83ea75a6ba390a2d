find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_library(assay-disk-faults MODULE DiskFaults.c)

foreach(name durability merging)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py)
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "ASSAY=$<TARGET_FILE:assay>;DISK_FAULTS=$<TARGET_FILE:assay-disk-faults>")
endforeach()
