add_subdirectory(dialect)
add_subdirectory(transforms)
