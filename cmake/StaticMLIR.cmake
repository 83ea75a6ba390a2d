# Packaged MLIR archives name the shared libLLVM, whose loading takes longer
# than judging a small file. They need only LLVM's support library.
foreach(library ${MLIR_EXPORTED_TARGETS})
  get_target_property(needed ${library} INTERFACE_LINK_LIBRARIES)
  if(needed)
    list(TRANSFORM needed REPLACE "^LLVM$" LLVMSupport)
    set_target_properties(${library} PROPERTIES INTERFACE_LINK_LIBRARIES "${needed}")
  endif()
endforeach()
