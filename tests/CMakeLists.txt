pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Tests and benchmarks may include a part's private headers, as "solver/name.h".
include_directories(${PROJECT_SOURCE_DIR}/src)
set(parts ms_http ms_options m)

# Atomic counters and traced comparisons would slow the inner loops over cells many times over.
if(MINESWEEPER_INSTRUMENT STREQUAL "coverage")
  add_compile_options(-fprofile-update=single)
  foreach(part ms_game ms_solver ms_coach)
    target_compile_options(${part} PRIVATE -fprofile-update=single)
  endforeach()
elseif(MINESWEEPER_INSTRUMENT STREQUAL "fuzzer")
  target_compile_options(ms_solver PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()

include(schedule.cmake)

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
  schedule_test(unit ${source} COMMAND ${name})
endforeach()

target_compile_definitions(test_challenge_play
                           PRIVATE WITH_SQLITE=$<TARGET_EXISTS:PkgConfig::SQLITE>)
target_link_options(test_solver_limits PRIVATE LINKER:--wrap=malloc,--wrap=free)

file(GLOB benchmarks CONFIGURE_DEPENDS bench/bench_*.c)
foreach(source IN LISTS benchmarks)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} ${parts})
endforeach()

add_subdirectory(fuzz)
add_subdirectory(faults)

# Each SUITE/*.test.js is run by Node. These need what scripts/test installs, so a bare `ctest`
# leaves them out, and `ctest -C node` takes them in.
foreach(suite browser packaging clients storage api)
  file(GLOB_RECURSE node_tests CONFIGURE_DEPENDS ${suite}/*.test.js)
  foreach(source IN LISTS node_tests)
    schedule_test(${suite} ${source} COMMAND node --test-reporter=spec ${source}
                  CONFIGURATIONS node WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
endforeach()
