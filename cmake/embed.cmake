# Run as a script: writes the C source OUTPUT, with the table of api/site/assets.h.
# It holds FILES as they are written, and the folder PAGE, with what the build has made of them.
cmake_minimum_required(VERSION 3.18)

set(type.html "text/html; charset=utf-8")
set(type.css "text/css; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")
set(type.json "application/json")
set(type.yaml "application/yaml")

# Adds the array `name`, and sets the variable of that name to an ms_asset_body for it.
macro(add_body name hex)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char ${name}[] = {${bytes}0};\n")
  string(SHA256 hash "${hex}")
  string(SUBSTRING ${hash} 0 20 tag)
  set(${name} "{\"\\\"${tag}\\\"\", ${name}, sizeof ${name} - 1}")
endmacro()

# A name made from the path would be the same for a/b.js and a-b.js, so the arrays are numbered.
set(count 0)
macro(add_asset path file immutable)
  math(EXPR count "${count} + 1")
  file(READ ${file} plain HEX)
  add_body(plain_${count} "${plain}")

  file(ARCHIVE_CREATE OUTPUT ${OUTPUT}.gz PATHS ${file} FORMAT raw COMPRESSION GZip)
  # Bytes 4 to 7 hold the time. Without it, the same sources give the same bytes and the same tag.
  file(READ ${OUTPUT}.gz before HEX LIMIT 4)
  file(READ ${OUTPUT}.gz after HEX OFFSET 8)
  add_body(gzip_${count} "${before}00000000${after}")

  get_filename_component(extension ${file} LAST_EXT)
  string(APPEND rows "    {\"${path}\", \"${type${extension}}\", ${immutable},
     ${plain_${count}}, ${gzip_${count}}},\n")
endmacro()

add_asset(index.html ${PAGE}/index.html false)
add_asset(openapi.json ${PAGE}/openapi.json false)
file(GLOB_RECURSE versioned RELATIVE ${PAGE} ${PAGE}/static/*)
foreach(path IN LISTS versioned)
  add_asset(${path} ${PAGE}/${path} true)
endforeach()
foreach(path IN LISTS FILES)
  add_asset(${path} ${path} false)
endforeach()

file(REMOVE ${OUTPUT}.gz)
file(WRITE ${OUTPUT} "#include \"api/site/assets.h\"
${arrays}const ms_asset ms_assets[] = {
${rows}};
const size_t ms_asset_count = sizeof ms_assets / sizeof *ms_assets;
")
