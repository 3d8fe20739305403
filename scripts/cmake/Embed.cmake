# embed_files(TARGET FUNCTION ns::name BASE DIR FILES PATH...)
#
# Builds files into TARGET. "embedded/name.h" declares ns::name(), a map from each file's path
# below DIR to its bytes.
function(embed_files target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "FUNCTION;BASE" "FILES")
  string(REGEX MATCH "^(.*)::(.*)$" _ "${ARG_FUNCTION}")
  set(namespace ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})

  set(paths "")
  set(blobs "")
  set(entries "")
  foreach(file IN LISTS ARG_FILES)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${ARG_BASE}" OUTPUT_VARIABLE path)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${ARG_BASE}" OUTPUT_VARIABLE key)
    list(LENGTH paths index)
    list(APPEND paths "${path}")
    set(blob embedded_${name}_${index})
    string(APPEND blobs
      "asm(R\"(.pushsection .rodata\n${blob}: .incbin \"${path}\"\n${blob}_end: .popsection)\");\n"
      "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${blob}[], ${blob}_end[];\n")
    string(APPEND entries "        {\"${key}\", {+${blob}, +${blob}_end}},\n")
  endforeach()

  set(stem ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name})
  file(CONFIGURE OUTPUT ${stem}.h @ONLY CONTENT [[
#pragma once
#include <map>
#include <string_view>
namespace @namespace@ {
const std::map<std::string_view, std::string_view>& @name@();
}
]])
  file(CONFIGURE OUTPUT ${stem}.cpp @ONLY CONTENT [[
#include "@name@.h"
@blobs@
const std::map<std::string_view, std::string_view>& @namespace@::@name@() {
    static const std::map<std::string_view, std::string_view> files{
@entries@    };
    return files;
}
]])
  set_source_files_properties(${stem}.cpp PROPERTIES OBJECT_DEPENDS "${paths}")
  target_sources(${target} PRIVATE ${stem}.cpp)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
