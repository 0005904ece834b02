cmake_minimum_required(VERSION 3.21)
project(tickwire LANGUAGES C)

# Node would take such a build folder for the package, when a generated module imports it.
if(PROJECT_BINARY_DIR MATCHES "node_modules/tickwire$")
  message(FATAL_ERROR "Name a build folder too: add_subdirectory(node_modules/tickwire tickwire)")
endif()

include(cmake/flags.cmake)
include(cmake/add-module.cmake)

# With threads, Emscripten builds programs that have their own main, as a native compiler does.
set(for_js FALSE)
if(WASI OR (EMSCRIPTEN AND NOT CMAKE_C_FLAGS MATCHES "-pthread"))
  set(for_js TRUE)
endif()

file(GLOB sources CONFIGURE_DEPENDS src/*/*.c)
if(for_js)
  # Only JS calls the exports, so the linker would leave them out of an archive.
  add_library(tickwire OBJECT ${sources})
  tickwire_flags(wasm_flags wasmCompile)
  target_compile_options(tickwire PUBLIC ${wasm_flags})
else()
  file(GLOB wasm_sources src/wasm/*.c)
  list(REMOVE_ITEM sources ${wasm_sources})
  add_library(tickwire STATIC ${sources})
  find_package(Threads REQUIRED)
  target_link_libraries(tickwire PUBLIC Threads::Threads $<$<BOOL:${UNIX}>:m>)
endif()
set_target_properties(tickwire PROPERTIES TICKWIRE_FOR_JS ${for_js})
add_library(tickwire::tickwire ALIAS tickwire)

tickwire_flags(core_flags core)
tickwire_flags(shared_flags everywhere)
target_compile_options(tickwire PRIVATE ${core_flags} PUBLIC ${shared_flags})
target_include_directories(tickwire PUBLIC src/include PRIVATE src)

if(EMSCRIPTEN AND for_js)
  include(cmake/attachable.cmake)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

if(for_js)
  tickwire_add_module(core src/empty_module.c)
else()
  enable_testing()
  if(EMSCRIPTEN)
    # Emscripten writes CommonJS, which Node would take for ES modules inside this package.
    file(WRITE ${PROJECT_BINARY_DIR}/package.json "{ \"type\": \"commonjs\" }\n")
  endif()
  file(GLOB tests CONFIGURE_DEPENDS tests/c/*_test.c)
  foreach(source IN LISTS tests)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_compile_options(${name} PRIVATE ${core_flags} -UNDEBUG)
    target_include_directories(${name} PRIVATE src)
    target_link_libraries(${name} PRIVATE tickwire::tickwire)
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endif()
