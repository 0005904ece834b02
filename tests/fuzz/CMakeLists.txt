# rerun_TARGET is a test that runs the inputs in cases/TARGET/, each of which once found a fault.
# With the `fuzz` preset, fuzz_TARGET is the same code under libFuzzer.
foreach(target snapshot log recording schema)
  add_library(target_${target} OBJECT ${target}.c)
  target_compile_options(target_${target} PRIVATE ${core_flags})
  target_include_directories(target_${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(target_${target} PUBLIC tickwire::tickwire)

  add_executable(rerun_${target} rerun.c)
  target_link_libraries(rerun_${target} PRIVATE target_${target})
  file(GLOB cases CONFIGURE_DEPENDS cases/${target}/*)
  add_test(NAME rerun_${target} COMMAND rerun_${target} ${cases})

  if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz_${target})
    target_link_libraries(fuzz_${target} PRIVATE target_${target})
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()
