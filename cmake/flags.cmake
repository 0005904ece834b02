# flags.json holds the compiler flags for CMake and for `tickwire build` alike.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/flags.json)

# Sets `result` to the list under a key of flags.json.
function(tickwire_flags result key)
  file(READ ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/flags.json json)
  string(JSON length LENGTH "${json}" ${key})
  math(EXPR last "${length} - 1")
  set(list)
  foreach(index RANGE ${last})
    string(JSON flag GET "${json}" ${key} ${index})
    list(APPEND list ${flag})
  endforeach()
  set(${result} ${list} PARENT_SCOPE)
endfunction()
