assay_library(assay-triage SOURCES *.cpp */*.cpp
  LINK assay-generators assay-targets assay-transforms)

# Each of these becomes a string literal that the code can include.
foreach(name Repro.py report/Page.css report/Page.js)
  file(READ ${name} text)
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc
    CONTENT "R\"text(@text@)text\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name})
endforeach()
