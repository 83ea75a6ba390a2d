assay_library(assay-targets SOURCES *.cpp tensorflow/*.cpp
  LINK assay-oracles assay-transforms MLIRParser LLVMRemarks LLVMObject
       LLVMX86Desc LLVMX86Disassembler LLVMX86Info)
target_include_directories(assay-targets SYSTEM PUBLIC ${PROTOZERO_INCLUDE_DIR})

# TensorFlow carries its own LLVM and MLIR, so the worker links neither.
file(GLOB worker_sources CONFIGURE_DEPENDS tensorflow/worker/*.cpp)
add_executable(assay-worker ${worker_sources})
target_include_directories(assay-worker PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(assay-worker SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
target_link_libraries(assay-worker PRIVATE ${CMAKE_DL_LIBS})
target_link_options(assay-worker PRIVATE LINKER:--export-dynamic-symbol=sched_getaffinity)
add_dependencies(assay-targets assay-worker)
