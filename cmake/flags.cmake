# flags.json holds the compiler flags for CMake and for `tickwire build` alike.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/flags.json)

# Sets `result` to the lists under one or more keys of flags.json.
function(tickwire_flags result)
  file(READ ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/flags.json json)
  set(list)
  foreach(key IN LISTS ARGN)
    string(JSON length LENGTH "${json}" ${key})
    math(EXPR last "${length} - 1")
    foreach(index RANGE ${last})
      string(JSON flag GET "${json}" ${key} ${index})
      list(APPEND list ${flag})
    endforeach()
  endforeach()
  set(${result} ${list} PARENT_SCOPE)
endfunction()
