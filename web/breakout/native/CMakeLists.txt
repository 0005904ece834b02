cmake_minimum_required(VERSION 3.21)
project(breakout C)

add_subdirectory(../../.. tickwire)
file(GLOB rules CONFIGURE_DEPENDS ../*.c)
add_executable(replay replay.c ${rules})
target_link_libraries(replay PRIVATE tickwire::tickwire)
