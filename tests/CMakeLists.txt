pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Tests and benchmarks may include a part's private headers, as "solver/name.h".
include_directories(${PROJECT_SOURCE_DIR}/src)
set(parts ms_http ms_options m)

# Atomic counters and traced comparisons would slow the solver's inner loops many times over.
if(MINESWEEPER_INSTRUMENT STREQUAL "coverage")
  target_compile_options(ms_solver PRIVATE -fprofile-update=single)
elseif(MINESWEEPER_INSTRUMENT STREQUAL "fuzzer")
  target_compile_options(ms_solver PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()

# Each unit/test_*.c is one cmocka program, linked with every other source in that folder.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
file(GLOB unit_support CONFIGURE_DEPENDS unit/*.c)
list(FILTER unit_support EXCLUDE REGEX "/test_[^/]*$")
add_library(unit_support STATIC ${unit_support})
target_link_libraries(unit_support PUBLIC ${parts} PkgConfig::CMOCKA)
foreach(source IN LISTS unit_tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} unit_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

target_link_options(test_solver_limits PRIVATE LINKER:--wrap=malloc,--wrap=free)

file(GLOB benchmarks CONFIGURE_DEPENDS bench/bench_*.c)
foreach(source IN LISTS benchmarks)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} ${parts})
endforeach()

add_subdirectory(fuzz)
add_subdirectory(faults)
