# Warnings, and then either hardening or one kind of instrumentation.
option(MINESWEEPER_WERROR "Treat warnings as errors" OFF)
set(MINESWEEPER_INSTRUMENT "" CACHE STRING "For checks: address, thread, fuzzer or coverage")

add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
                    -Wformat=2 -Wvla $<$<BOOL:${MINESWEEPER_WERROR}>:-Werror>)

if(MINESWEEPER_INSTRUMENT)
  set(address -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  set(thread -O1 -fsanitize=thread)
  set(fuzzer ${address} -fsanitize=fuzzer-no-link)
  set(coverage ${address} --coverage -fprofile-update=atomic)
  if(NOT MINESWEEPER_INSTRUMENT MATCHES "^(address|thread|fuzzer|coverage)$")
    message(FATAL_ERROR "MINESWEEPER_INSTRUMENT is address, thread, fuzzer or coverage")
  endif()
  # These follow the build type's flags, and so overrule them.
  add_compile_options(${${MINESWEEPER_INSTRUMENT}} -g -fno-omit-frame-pointer -UNDEBUG)
  add_link_options(${${MINESWEEPER_INSTRUMENT}})
  return()
endif()

include(CheckCCompilerFlag)
include(CheckPIESupported)
check_pie_supported()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_link_options(LINKER:-z,relro,-z,now,-z,noexecstack,--as-needed)

foreach(flag -fstack-protector-strong -fstack-clash-protection -fcf-protection
             -mbranch-protection=standard)
  string(MAKE_C_IDENTIFIER "HAVE${flag}" supported)
  check_c_compiler_flag(${flag} ${supported})
  if(${supported})
    add_compile_options(${flag})
  endif()
endforeach()

# Fortification needs the optimiser. A distribution that chooses its own level keeps it.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug" AND NOT CMAKE_C_FLAGS MATCHES "_FORTIFY_SOURCE")
  add_compile_options(-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3)
endif()
