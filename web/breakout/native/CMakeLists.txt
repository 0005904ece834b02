cmake_minimum_required(VERSION 3.21)
project(breakout C)

add_subdirectory(../../.. tickwire)
file(GLOB rules CONFIGURE_DEPENDS ../*.c)
tickwire_add_module(rules ${rules})
tickwire_add_replay(replay rules)
