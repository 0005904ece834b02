# tickwire_add_module(<name> <source>... [OUTPUT_DIRECTORY <directory>])
#
# With a wasm toolchain, builds <name>.js, <name>.d.ts and <name>.wasm into the directory, by default
# the current binary one. Natively, and with Emscripten's -pthread, <name> is a static library to
# link into a program.
function(tickwire_add_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" OUTPUT_DIRECTORY "")
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY .)
  endif()
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tickwire_add_module(${name}) needs at least one C source.")
  endif()

  get_target_property(for_js tickwire TICKWIRE_FOR_JS)
  if(NOT for_js)
    add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PUBLIC tickwire::tickwire)
    return()
  endif()

  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE tickwire::tickwire)
  # The linker's output stays apart, so that a module which fails its checks replaces nothing.
  set_target_properties(${name} PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY linked)

  tickwire_flags(compile_flags module)
  target_compile_options(${name} PRIVATE ${compile_flags})

  tickwire_flags(link_flags wasmLink releaseLink)
  if(EMSCRIPTEN)
    tickwire_flags(toolchain_flags emscriptenLink)
  else()
    tickwire_flags(toolchain_flags wasiLink wasiReleaseLink)
  endif()
  target_link_options(${name} PRIVATE ${link_flags} ${toolchain_flags})

  find_program(TICKWIRE_NODE node REQUIRED)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
             NORMALIZE OUTPUT_VARIABLE directory)
  add_custom_command(
    TARGET ${name} POST_BUILD
    COMMAND ${TICKWIRE_NODE} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../dist/cli/cmake-step.js
            $<TARGET_FILE:${name}> ${name} ${directory}
    BYPRODUCTS ${directory}/${name}.js ${directory}/${name}.d.ts ${directory}/${name}.wasm
    VERBATIM)
endfunction()
