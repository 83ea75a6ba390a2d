add_subdirectory(dialect)
