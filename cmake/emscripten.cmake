# Toolchain file: Emscripten's own, from the installation that is on PATH.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT emscripten_root)
  message(FATAL_ERROR "Emscripten is not on PATH. On Debian or Ubuntu, run:\n"
                      "  sudo apt-get install emscripten")
endif()
include("${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake")
