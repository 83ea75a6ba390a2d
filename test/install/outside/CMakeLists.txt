cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)

find_package(assay 0.1 REQUIRED)
add_executable(own-pass OwnPass.cpp)
target_link_libraries(own-pass PRIVATE assay::generators assay::oracles assay::properties)
