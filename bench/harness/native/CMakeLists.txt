# Builds each source in SIDES into a program of the same name.
cmake_minimum_required(VERSION 3.21)
project(bench LANGUAGES C CXX)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION TRUE)
set(CMAKE_CXX_STANDARD 20)
add_subdirectory(../../.. core)

foreach(source IN LISTS SIDES)
  cmake_path(GET source STEM side)
  add_executable(side-${side} ${source} main.c)
  set_target_properties(side-${side} PROPERTIES OUTPUT_NAME ${side})
  target_link_libraries(side-${side} PRIVATE tickwire::tickwire)
endforeach()
