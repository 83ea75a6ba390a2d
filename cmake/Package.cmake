# The Debian package that `cpack` makes.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The assay project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fuzzer and verifier for TensorFlow's MLIR dialects")
set(CPACK_PACKAGE_DESCRIPTION
  "Finds, proves and minimizes faults in compilers of TensorFlow's MLIR dialects.
It tests the TensorFlow of your Python, which this package does not bring.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Z3 is loaded at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libz3-4)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
# Only find_package(assay) needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "libmlir-${LLVM_VERSION_MAJOR}-dev, llvm-${LLVM_VERSION_MAJOR}-dev, mlir-${LLVM_VERSION_MAJOR}-tools, libeigen3-dev, libprotozero-dev, librapidcheck-dev, libzstd-dev, zlib1g-dev")
include(CPack)
