# Toolchain file: Emscripten's own, from the installation that is on PATH.
if(CMAKE_HOST_WIN32)
  # Before Emscripten 6 it is a batch file, and the file with no extension is a script for sh.
  set(em_config_names em-config.exe em-config.bat)
else()
  set(em_config_names em-config)
endif()
find_program(tickwire_em_config NAMES ${em_config_names} NAMES_PER_DIR PATHS ENV PATH
             NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
execute_process(COMMAND "${tickwire_em_config}" EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT emscripten_root)
  message(FATAL_ERROR "Emscripten is not on PATH. On Debian or Ubuntu, run:\n"
                      "  sudo apt-get install emscripten")
endif()
include("${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake")
