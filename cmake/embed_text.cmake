# playout_embed(TARGET FUNCTION FILE) compiles a text file into TARGET, so that the program needs no
# path to it. Declare `const char* FUNCTION();` in namespace playout to read it.
function(playout_embed target function file)
  get_filename_component(file "${file}" ABSOLUTE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" text)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
namespace playout {
const char* @function@() { return R"embedded(@text@)embedded"; }
}
]])
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE "${source}")
endfunction()
