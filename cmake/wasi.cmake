# Toolchain file: wasi-sdk at WASI_SDK_PATH, or else Debian's packages of its parts.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(WASI TRUE)

# As in Emscripten's toolchain file, so that no command outgrows the limit of Windows.
set(CMAKE_C_USE_RESPONSE_FILE_FOR_INCLUDES TRUE)
set(CMAKE_C_USE_RESPONSE_FILE_FOR_LIBRARIES TRUE)
set(CMAKE_C_USE_RESPONSE_FILE_FOR_OBJECTS TRUE)

if(NOT "$ENV{WASI_SDK_PATH}" STREQUAL "")
  # On Windows, this adds .exe and turns backslashes into the slashes that CMake needs.
  find_program(tickwire_wasi_clang clang PATHS "$ENV{WASI_SDK_PATH}/bin"
               NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  if(NOT tickwire_wasi_clang)
    message(FATAL_ERROR "Point WASI_SDK_PATH at the folder that holds bin/clang, or unset it.")
  endif()
  set(CMAKE_C_COMPILER "${tickwire_wasi_clang}")
else()
  find_program(CMAKE_C_COMPILER clang-19)
  if(NOT CMAKE_C_COMPILER)
    message(FATAL_ERROR "No wasi toolchain. Set WASI_SDK_PATH, or on Debian or Ubuntu run:\n"
                        "  sudo apt-get install clang-19 lld-19 libclang-rt-19-dev-wasm32 wasi-libc")
  endif()
  set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
  set(CMAKE_SYSROOT /usr)
endif()
