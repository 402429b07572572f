# Writes OUTPUT, a C file that defines BG_RESOURCES from FILES, which are relative to ROOT.
set(arrays "")
set(entries "")
set(index 0)
foreach(path IN LISTS FILES)
  file(READ "${ROOT}/${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char text${index}[] = {${bytes}0};\n")
  string(APPEND entries "{\"${path}\", (const char *)text${index}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"base/resource.h\"\n${arrays}"
                       "const bg_resource BG_RESOURCES[] = {\n${entries}{0, 0}};\n")
