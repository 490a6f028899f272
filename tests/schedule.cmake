# CTest runs every test file, C or JavaScript, from one pool of slots, of which a core has two.

set(known_tags long threads connections)

# schedule_test(SUITE SOURCE COMMAND ...) adds a test named after its source's path. Its labels are
# the suite, and the words of a comment such as "// Tags: threads" on a line of its own.
function(schedule_test suite source)
  get_filename_component(source ${source} ABSOLUTE)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
  add_test(NAME ${name} ${ARGN})

  file(STRINGS ${source} line REGEX "^(//|/\\*| \\*) Tags:")
  string(REGEX REPLACE "^.*Tags:" "" line "${line}")
  string(REGEX MATCHALL "[^ ,*/]+" tags "${line}")
  foreach(tag IN LISTS tags)
    if(NOT tag IN_LIST known_tags)
      message(FATAL_ERROR "${name} has the tag '${tag}', which is not one of: ${known_tags}")
    endif()
  endforeach()
  set_property(TEST ${name} PROPERTY LABELS ${suite} ${tags})

  # A compiler keeps a core busy.
  if(suite MATCHES "^(clients|packaging)$")
    set_property(TEST ${name} PROPERTY PROCESSORS 2)
  endif()

  # These are the longest files, and would start last until CTest has learnt the times.
  if(suite STREQUAL "packaging")
    set_property(TEST ${name} PROPERTY COST 60)
  endif()
endfunction()
