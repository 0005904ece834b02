# Toolchain file: wasi-sdk at WASI_SDK_PATH, or else Debian's packages of its parts.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(WASI TRUE)

if(NOT "$ENV{WASI_SDK_PATH}" STREQUAL "")
  set(CMAKE_C_COMPILER "$ENV{WASI_SDK_PATH}/bin/clang")
else()
  find_program(CMAKE_C_COMPILER clang-19)
  if(NOT CMAKE_C_COMPILER)
    message(FATAL_ERROR "No wasi toolchain. Set WASI_SDK_PATH, or on Debian or Ubuntu run:\n"
                        "  sudo apt-get install clang-19 lld-19 libclang-rt-19-dev-wasm32 wasi-libc")
  endif()
  set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
  set(CMAKE_SYSROOT /usr)
endif()
