# The linker sends the project's own allocations through allocator.c.
add_executable(test_allocation_faults test_allocation_faults.c allocator.c ../unit/unit.c)
target_include_directories(test_allocation_faults PRIVATE ../unit)
target_link_libraries(test_allocation_faults service PkgConfig::CMOCKA)
target_compile_definitions(test_allocation_faults PRIVATE WITH_SQLITE=$<TARGET_EXISTS:PkgConfig::SQLITE>)
target_link_options(test_allocation_faults PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
schedule_test(unit test_allocation_faults.c COMMAND test_allocation_faults)

# It is long, and would otherwise start last until CTest has learnt the times.
set_property(TEST tests/faults/test_allocation_faults.c PROPERTY COST 30)
