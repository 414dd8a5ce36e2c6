# playout_embed(TARGET FUNCTION FILE...) compiles text files into TARGET, so that the program needs
# no path to them. To read them, declare in namespace playout
#
#   std::map<std::string, std::string_view> FUNCTION();
#
# which maps each file's name, without its folders, to its text.
function(playout_embed target function)
  set(names "")
  set(entries "")
  foreach(file IN LISTS ARGN)
    get_filename_component(file "${file}" ABSOLUTE)
    get_filename_component(name "${file}" NAME)
    if(name IN_LIST names)
      message(FATAL_ERROR "playout_embed: ${function} has two files named ${name}")
    endif()
    list(APPEND names "${name}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" text)
    string(APPEND entries "      {\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()

  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <map>
#include <string>
#include <string_view>

#pragma GCC diagnostic ignored "-Woverlength-strings"

namespace playout {
std::map<std::string, std::string_view> @function@() {
  return {
@entries@  };
}
}
]])
  target_sources(${target} PRIVATE "${source}")
endfunction()
