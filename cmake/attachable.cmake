# tickwire::attachable is the core for an Emscripten app that has its own main, glue and memory. It
# is built with the app's flags, and only if something links it.
file(GLOB attachable_sources CONFIGURE_DEPENDS src/*/*.c src/wasm/app/*.c)
list(FILTER attachable_sources EXCLUDE REGEX "/src/wasm/(heap|libc|unavailable)\\.c$")

add_library(tickwire_app_objects OBJECT EXCLUDE_FROM_ALL ${attachable_sources})
target_compile_options(tickwire_app_objects PRIVATE ${core_flags} PUBLIC ${shared_flags})
target_include_directories(tickwire_app_objects PUBLIC src/include PRIVATE src)

# Named as link items, the objects reach the app through any static library in between.
add_library(tickwire_attachable INTERFACE)
target_link_libraries(tickwire_attachable INTERFACE tickwire_app_objects
                                                    $<TARGET_OBJECTS:tickwire_app_objects>)
set(js_library ${PROJECT_SOURCE_DIR}/src/wasm/app/library.js)
target_link_options(tickwire_attachable INTERFACE "SHELL:--js-library \"${js_library}\"")
set_target_properties(tickwire_attachable PROPERTIES INTERFACE_LINK_DEPENDS ${js_library})
add_library(tickwire::attachable ALIAS tickwire_attachable)
