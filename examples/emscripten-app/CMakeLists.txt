cmake_minimum_required(VERSION 3.21)
project(fireworks C)

# In your own project: add_subdirectory(node_modules/tickwire tickwire)
add_subdirectory(../.. tickwire)

# rules.js and rules.d.ts: attachWorld, the constants and the types.
tickwire_add_module(rules rules.c)

# app.js: the app, with the same rules in it.
add_executable(app main.c rules.c)
target_link_libraries(app PRIVATE tickwire::attachable)
target_link_options(app PRIVATE -sTOTAL_STACK=1MB -sALLOW_MEMORY_GROWTH -sMODULARIZE -sEXPORT_ES6
                                -sENVIRONMENT=web -sSINGLE_FILE)
