# What differs between compilers and systems, inside OpenCV's tree and outside it.
#
# XFACE_COMPILE_OPTIONS  Warnings and the language, for a build outside OpenCV's tree
# XFACE_EXACT_FLOATS     No fused multiply-adds, which would make a model's answers differ between processors
# XFACE_VECTOR_OPTIONS   For code that uses AVX
# XFACE_ORIGIN           In a run-time search path, the folder of the file itself
set(XFACE_EXACT_FLOATS -ffp-contract=off)
set(XFACE_VECTOR_OPTIONS "")
set(XFACE_ORIGIN $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)

if(MSVC)
  # Off are the warnings about conversions between numbers, and about std:: members of exported classes.
  set(XFACE_COMPILE_OPTIONS /W3 /wd4244 /wd4267 /wd4305 /wd4251 /wd4275 $<$<BOOL:${XFACE_WARNINGS_AS_ERRORS}>:/WX>
                            /permissive- /utf-8 /bigobj /Zc:__cplusplus -D_CRT_SECURE_NO_WARNINGS -DNOMINMAX)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(XFACE_EXACT_FLOATS /clang:-ffp-contract=off)
  else()
    set(XFACE_EXACT_FLOATS /fp:precise)
    if(MSVC_VERSION LESS 1930)
      # Before it, /fp:precise fuses multiply-adds, and a string literal cannot hold the built-in priors.
      set(XFACE_UNSUPPORTED "xface needs Visual Studio 2022 or later.")
    endif()
  endif()
else()
  set(XFACE_COMPILE_OPTIONS -Wall -Wextra -Wshadow $<$<BOOL:${XFACE_WARNINGS_AS_ERRORS}>:-Werror>)
  if(MINGW)
    list(APPEND XFACE_COMPILE_OPTIONS -Wa,-mbig-obj) # A folder's file has more sections than the usual format holds
  endif()
endif()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  # On Windows, GCC spills wide vectors with aligned moves to a stack that it does not align. This needs binutils 2.38.
  set(XFACE_VECTOR_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()
