cmake_minimum_required(VERSION 3.18)
project(minesweeperd VERSION 1.2.0 LANGUAGES C DESCRIPTION "Minesweeper as an HTTP service")

option(MINESWEEPER_TESTS "Build the unit tests and benchmarks (needs cmocka)" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The last two make file sizes, free space and times 64 bits wide on a 32-bit system too.
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64 _TIME_BITS=64)

include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ features.h HAVE_GLIBC)
if(NOT HAVE_GLIBC)
  message(FATAL_ERROR "minesweeperd needs glibc, since it bounds its memory through glibc's "
                      "allocator. On a system with musl, such as Alpine, use the Dockerfile.")
endif()

include(cmake/flags.cmake)
include_directories(include src)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.75)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.11)
pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET nettle>=3.6)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1) # Only the build uses it.

# Builds src/<part>/*.c as the library ms_<part>, which may call only the libraries named after it.
function(add_part part)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${part}/*.c)
  add_library(ms_${part} STATIC ${sources})
  target_link_libraries(ms_${part} PUBLIC ${ARGN})
endfunction()

add_part(system)
add_part(game)
add_part(replay ms_game)
add_part(solver ms_game m)
add_part(coach ms_solver)
add_part(challenge PkgConfig::UTF8PROC)
add_subdirectory(src/journal) # Builds ms_journal, whose SQLite and Redis halves are optional.
add_part(store ms_journal ms_challenge ms_game ms_system Threads::Threads)
add_part(play ms_store ms_solver PkgConfig::NETTLE)
add_part(api ms_play ms_coach ms_replay PkgConfig::JANSSON)
add_part(http ms_api PkgConfig::MICROHTTPD)

add_executable(yaml_to_json cmake/yaml_to_json.c)
target_link_libraries(yaml_to_json PRIVATE PkgConfig::YAML PkgConfig::JANSSON)

find_program(MINESWEEPER_ESBUILD esbuild DOC "Joins the page's modules, so that it loads sooner")
if(NOT MINESWEEPER_ESBUILD)
  message(STATUS "No esbuild: the page will work, but take longer to load on a first visit")
endif()
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} static/*)
list(FILTER assets INCLUDE REGEX "\\.(html|css|js|svg)$")
list(APPEND assets openapi.yaml)
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/embedded_assets.c
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/static -DESBUILD=${MINESWEEPER_ESBUILD}
          -DOUTPUT=${PROJECT_BINARY_DIR}/page -P cmake/page.cmake
  COMMAND yaml_to_json openapi.yaml ${PROJECT_BINARY_DIR}/page/openapi.json
  COMMAND ${CMAKE_COMMAND} "-DFILES=${assets}" -DPAGE=${PROJECT_BINARY_DIR}/page
          -DOUTPUT=${PROJECT_BINARY_DIR}/embedded_assets.c -P cmake/embed.cmake
  DEPENDS ${assets} cmake/page.cmake cmake/embed.cmake yaml_to_json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)
target_sources(ms_api PRIVATE ${PROJECT_BINARY_DIR}/embedded_assets.c)
target_compile_definitions(ms_api PRIVATE MS_VERSION="${PROJECT_VERSION}")

add_library(ms_options STATIC src/options.c)
target_link_libraries(ms_options PUBLIC ms_system)

add_executable(minesweeperd src/main.c)
target_compile_definitions(minesweeperd PRIVATE MS_VERSION="${PROJECT_VERSION}")
target_link_libraries(minesweeperd PRIVATE ms_options ms_http)

include(cmake/packaging.cmake)

if(MINESWEEPER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
