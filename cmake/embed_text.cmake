# playout_embed(TARGET FUNCTION FILE) compiles a text file into TARGET, so that the program needs no
# path to it. Declare `const char* FUNCTION();` in namespace playout to read it.
function(playout_embed target function file)
  get_filename_component(file "${file}" ABSOLUTE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" text)
  playout_embed_text(${target} ${function} "${text}")
endfunction()

function(playout_embed_text target function text)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
namespace playout {
const char* @function@() { return R"embedded(@text@)embedded"; }
}
]])
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE "${source}")
endfunction()

# playout_embed_bundle(TARGET FUNCTION FILE...) does so for several files. Each one's text follows a
# form feed and a line with its name.
function(playout_embed_bundle target function)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  string(ASCII 12 form_feed)
  set(bundle "")
  foreach(file IN LISTS ARGN)
    get_filename_component(name "${file}" NAME)
    file(READ "${file}" text)
    string(APPEND bundle "${form_feed}${name}\n${text}")
  endforeach()
  playout_embed_text(${target} ${function} "${bundle}")
endfunction()
