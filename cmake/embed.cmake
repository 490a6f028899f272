# Run as a script: writes the files in FILES to the C source OUTPUT, as the table of api/endpoints/assets.h.
set(type.html "text/html; charset=utf-8")
set(type.css "text/css; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")
set(type.yaml "application/yaml")

foreach(file IN LISTS FILES)
  get_filename_component(extension ${file} LAST_EXT)
  # A name made from the path would be the same for a/b.js and a-b.js, so the arrays are numbered.
  list(FIND FILES ${file} index)
  set(name file_${index})
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  file(SHA256 ${file} hash)
  string(SUBSTRING ${hash} 0 20 tag)
  string(APPEND arrays "static const unsigned char ${name}[] = {${bytes}0};\n")
  string(APPEND rows
         "    {\"${file}\", \"${type${extension}}\", \"\\\"${tag}\\\"\", ${name}, sizeof ${name} - 1},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"api/endpoints/assets.h\"
${arrays}const ms_asset ms_assets[] = {
${rows}};
const size_t ms_asset_count = sizeof ms_assets / sizeof *ms_assets;
")
