# The linker sends the project's own allocations through allocator.c.
foreach(name test_allocation_faults test_challenge_faults test_stalled_reader)
  add_executable(${name} ${name}.c allocator.c places.c ../unit/unit.c)
  target_include_directories(${name} PRIVATE ../unit)
  target_link_libraries(${name} service PkgConfig::CMOCKA)
  target_compile_definitions(${name} PRIVATE WITH_SQLITE=$<TARGET_EXISTS:PkgConfig::SQLITE>)
  target_link_options(${name} PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
  schedule_test(unit ${name}.c COMMAND ${name})
endforeach()

# It is long, and would otherwise start last until CTest has learnt the times.
set_property(TEST tests/faults/test_allocation_faults.c PROPERTY COST 30)
