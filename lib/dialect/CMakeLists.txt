assay_tablegen(TFTypes.td TFTypesDialect.h.inc -gen-dialect-decls -dialect=tf_type)
assay_tablegen(TFTypes.td TFTypesDialect.cpp.inc -gen-dialect-defs -dialect=tf_type)
assay_tablegen(TFTypes.td TFTypes.h.inc -gen-typedef-decls -typedefs-dialect=tf_type)
assay_tablegen(TFTypes.td TFTypes.cpp.inc -gen-typedef-defs -typedefs-dialect=tf_type)
assay_tablegen(TFTypes.td TFAttrs.h.inc -gen-attrdef-decls -attrdefs-dialect=tf_type)
assay_tablegen(TFTypes.td TFAttrs.cpp.inc -gen-attrdef-defs -attrdefs-dialect=tf_type)
assay_tablegen(TFBase.td TFDialect.h.inc -gen-dialect-decls -dialect=tf)
assay_tablegen(TFBase.td TFDialect.cpp.inc -gen-dialect-defs -dialect=tf)
assay_tablegen(Device.td DeviceDialect.h.inc -gen-dialect-decls)
assay_tablegen(Device.td DeviceDialect.cpp.inc -gen-dialect-defs)
assay_tablegen(Device.td DeviceOps.h.inc -gen-op-decls)
assay_tablegen(Device.td DeviceOps.cpp.inc -gen-op-defs)

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/ops)
foreach(family Unary Binary Value Shape Movement Reduction Network Control State)
  assay_tablegen(ops/${family}Ops.td ops/${family}Ops.h.inc -gen-op-decls)
  assay_tablegen(ops/${family}Ops.td ops/${family}Ops.cpp.inc -gen-op-defs)
endforeach()
add_public_tablegen_target(assay-dialect-tablegen)

add_subdirectory(control)
add_subdirectory(executor)

assay_library(assay-dialect SOURCES *.cpp ops/*.cpp verify/*.cpp control/*.cpp executor/*.cpp
  DEPENDS assay-dialect-tablegen assay-control-tablegen assay-executor-tablegen
  LINK MLIRArithDialect MLIRControlFlowDialect MLIRDialect MLIRFuncDialect
       MLIRFuncInlinerExtension MLIRQuantDialect MLIRTensorDialect)
