# Builds each source in SIDES into a program named CASE-SIDE.
cmake_minimum_required(VERSION 3.21)
project(bench LANGUAGES C CXX)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION TRUE)
set(CMAKE_CXX_STANDARD 20)
add_subdirectory(../../.. core)

foreach(source IN LISTS SIDES)
  cmake_path(GET source STEM side)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME case)
  add_executable(${case}-${side} ${source} main.c)
  target_include_directories(${case}-${side} SYSTEM PRIVATE ${PEER_HEADERS})
  target_link_libraries(${case}-${side} PRIVATE tickwire::tickwire)
endforeach()
