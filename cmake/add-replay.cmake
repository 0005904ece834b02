# tickwire_add_replay(<name> <module>)
#
# Builds the native program <name>, which reruns a recording on the rules of a module.
function(tickwire_add_replay name module)
  get_target_property(for_js tickwire TICKWIRE_FOR_JS)
  if(for_js)
    message(FATAL_ERROR "tickwire_add_replay(${name}) is for a native build, with no toolchain file.")
  endif()
  set(core ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src)
  add_executable(${name} ${core}/replay.c)
  target_include_directories(${name} PRIVATE ${core})
  target_link_libraries(${name} PRIVATE ${module})
endfunction()
