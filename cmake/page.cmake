# Run as a script: makes the page that browsers get, in the folder OUTPUT, from the files in SOURCE.
#
#   index.html        with links to all that the first screen needs, and the list of screens
#   static/VERSION/   all other files. VERSION is a hash of them, so they can be cached for good.
#
# Where ESBUILD names that program, the modules of the first screen are joined, and so are those of
# each screen. Without it the page works the same, and takes more requests to load.
cmake_minimum_required(VERSION 3.18)

set(stage ${OUTPUT}/stage)
file(REMOVE_RECURSE ${OUTPUT})
file(READ ${SOURCE}/index.html html)

# Sets `result` to the first group of each match of `pattern` in `text`.
function(find_all result pattern text)
  string(REGEX MATCHALL "${pattern}" matches "${text}")
  list(TRANSFORM matches REPLACE "${pattern}" "\\1")
  set(${result} ${matches} PARENT_SCOPE)
endfunction()

# Sets `result` to a staged module and all that it imports, directly or not.
function(follow_imports result entry)
  set(found)
  set(waiting ${entry})
  while(waiting)
    list(POP_FRONT waiting module)
    if(module IN_LIST found)
      continue()
    endif()
    list(APPEND found ${module})
    file(READ ${stage}/${module} code)
    # An import starts a line. A type's @import, in a comment, does not.
    string(REGEX REPLACE "\n(import|export) [^;\"(=]*from \"" "\nimport \"" code "\n${code}")
    find_all(imports "\nimport \"([^\"]+)\"" "${code}")
    get_filename_component(folder ${stage}/${module} DIRECTORY)
    foreach(import IN LISTS imports)
      get_filename_component(import ${import} ABSOLUTE BASE_DIR ${folder})
      file(RELATIVE_PATH import ${stage} ${import})
      list(APPEND waiting ${import})
    endforeach()
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# A screen is what some module passes to onDemand or onDemandQuietly.
set(screens)
file(GLOB_RECURSE modules ${SOURCE}/*.js)
foreach(module IN LISTS modules)
  file(READ ${module} code)
  find_all(names "= onDemand[A-Za-z]*\\([ \n]*\"([^\"]+)\"" "${code}")
  list(APPEND screens ${names})
endforeach()
list(REMOVE_DUPLICATES screens)

file(COPY ${SOURCE}/ DESTINATION ${stage} NO_SOURCE_PERMISSIONS
     FILES_MATCHING REGEX "\\.(html|css|svg)$" REGEX "/index\\.html$" EXCLUDE)
if(ESBUILD)
  # esbuild makes a file for each set of screens that share some code. Injecting main.js makes every
  # screen share all of the first one, which therefore stays one file however many screens there are.
  list(TRANSFORM screens APPEND .js OUTPUT_VARIABLE entries)
  execute_process(
    COMMAND ${ESBUILD} main.js ${entries} --inject:./main.js --bundle --splitting --format=esm
            --charset=utf8 --log-level=warning --outbase=. --outdir=${stage}
    WORKING_DIRECTORY ${SOURCE}
    RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "esbuild could not join the page's modules: ${failure}")
  endif()
else()
  file(COPY ${SOURCE}/ DESTINATION ${stage} NO_SOURCE_PERMISSIONS FILES_MATCHING PATTERN *.js)
endif()

# /docs is a page of its own, which loads its files as they are written.
file(REMOVE_RECURSE ${stage}/docs)

# The style sheets that index.html links to become one.
set(sheet_link "<link rel=\"stylesheet\" href=\"static/([^\"]+)\">[ \n]*")
find_all(sheets "${sheet_link}" "${html}")
foreach(sheet IN LISTS sheets)
  file(READ ${stage}/${sheet} rules)
  file(REMOVE ${stage}/${sheet})
  file(APPEND ${stage}/first-screen.css "${rules}")
endforeach()
string(REGEX REPLACE "${sheet_link}" "" html "${html}")

file(GLOB_RECURSE staged RELATIVE ${stage} ${stage}/*)
foreach(file IN LISTS staged)
  file(SHA256 ${stage}/${file} hash)
  string(APPEND contents "${file} ${hash}\n")
endforeach()
string(SHA256 version "${contents}")
string(SUBSTRING ${version} 0 12 version)

follow_imports(first_screen main.js)
set(head "<link rel=\"stylesheet\" href=\"static/first-screen.css\">\n")
foreach(module IN LISTS first_screen)
  string(APPEND head "    <link rel=\"modulepreload\" href=\"static/${module}\">\n")
endforeach()

set(members)
foreach(screen IN LISTS screens)
  follow_imports(files ${screen}.js)
  list(REMOVE_ITEM files ${first_screen})
  foreach(file ${screen}.html ${screen}.css)
    if(file IN_LIST staged)
      list(APPEND files ${file})
    endif()
  endforeach()
  list(TRANSFORM files REPLACE ".+" "\"static/\\0\"")
  list(JOIN files ", " files)
  list(APPEND members "\n      \"${screen}\": [${files}]")
endforeach()
list(JOIN members "," members)
string(APPEND head "    <script type=\"application/json\" id=\"screens\">{${members}\n    }</script>\n")

string(REPLACE "<script type=\"module\"" "${head}    <script type=\"module\"" html "${html}")
string(REPLACE "\"static/" "\"static/${version}/" html "${html}")
file(WRITE ${OUTPUT}/index.html "${html}")
file(MAKE_DIRECTORY ${OUTPUT}/static)
file(RENAME ${stage} ${OUTPUT}/static/${version})
