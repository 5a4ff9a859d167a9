# Compiles a header of kernels once more for each instruction set that the target CPU may have, the way that
# ocv_add_dispatched_file() does inside OpenCV's tree. src/kernels/dispatch.cpp chooses at run time.
function(xface_add_instruction_set target header mode)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "FLAGS;FEATURES")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}.${mode}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "#include \"${header}\"\n")
  list(TRANSFORM arg_FEATURES REPLACE ".+" "CV_\\0=1")
  set_source_files_properties("${source}" PROPERTIES
    COMPILE_OPTIONS "${arg_FLAGS}"
    COMPILE_DEFINITIONS "CV_CPU_DISPATCH_MODE=${mode};CV_CPU_OPTIMIZATION_NAMESPACE=opt_${mode};${arg_FEATURES}"
    INCLUDE_DIRECTORIES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src")
  target_sources(${target} PRIVATE "${source}")
  target_compile_definitions(${target} PRIVATE CV_TRY_${mode}=1)
endfunction()

function(xface_add_dispatch target header)
  # A universal binary for macOS compiles each file for two processors, and so has only the baseline kernels.
  set(processor "${CMAKE_SYSTEM_PROCESSOR}")
  if(APPLE AND CMAKE_OSX_ARCHITECTURES)
    set(processor "${CMAKE_OSX_ARCHITECTURES}")
  elseif(MSVC)
    set(processor "${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}")
  endif()

  if(processor MATCHES "^(x86_64|AMD64|amd64|x64)$")
    # detail/cpu.hpp lists every feature that these flags allow.
    # OpenCV's headers leave it to the build to include the intrinsics of SSE4.1.
    if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL "MSVC") # It takes the intrinsics of SSE4.1 and VNNI without a flag
      set(sse4_flags /FIsmmintrin.h)
      set(avx2_flags /arch:AVX2)
      set(avx512_flags /arch:AVX512)
      set(vnni_flags ${avx512_flags})
    else()
      set(sse4_flags -msse4.1 -include smmintrin.h)
      if(MSVC) # clang-cl
        set(sse4_flags -msse4.1 /FIsmmintrin.h)
      endif()
      set(avx2_flags -mavx2 -mfma -mf16c ${XFACE_VECTOR_OPTIONS})
      set(avx512_flags ${avx2_flags} -mavx512f -mavx512cd -mavx512bw -mavx512dq -mavx512vl)
      set(vnni_flags ${avx512_flags} -mavx512vnni)
    endif()
    set(sse4 SSE3 SSSE3 SSE4_1)
    set(avx2 ${sse4} SSE4_2 AVX FMA3)
    xface_add_instruction_set(${target} ${header} SSE4_1 FLAGS ${sse4_flags} FEATURES ${sse4})
    xface_add_instruction_set(${target} ${header} AVX2 FLAGS ${avx2_flags} FEATURES ${avx2})
    xface_add_instruction_set(${target} ${header} AVX512_SKX FLAGS ${avx512_flags} FEATURES ${avx2})
    xface_add_instruction_set(${target} ${header} AVX512_CLX FLAGS ${vnni_flags} FEATURES ${avx2} AVX_512VNNI)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND processor MATCHES "aarch64|arm64")
    # Every Mac with an ARM processor has dot products, so there the baseline kernels use them.
    xface_add_instruction_set(${target} ${header} NEON_DOTPROD FLAGS -march=armv8.2-a+dotprod)
  endif()
endfunction()
