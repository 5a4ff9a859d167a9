# Builds the module inside OpenCV's tree, through OPENCV_EXTRA_MODULES_PATH.
include("${CMAKE_CURRENT_LIST_DIR}/cmake/compiler.cmake")
if(XFACE_UNSUPPORTED)
  message(STATUS "${XFACE_UNSUPPORTED}")
  ocv_module_disable(xface)
endif()

set(the_description "Face recognizers with nothing to download")
ocv_add_module(xface opencv_core opencv_imgproc opencv_ml opencv_face OPTIONAL opencv_dnn WRAP python java)

# OpenCV takes each file's flags from its name, and drops those outside CPU_BASELINE and CPU_DISPATCH.
# ocv_add_dispatched_file() would put precomp.hpp, and with it std:: templates, into the kernels.
set(kernel_sources "")
foreach(mode sse4_1 avx2 avx512_skx avx512_clx neon_dotprod)
  set(kernel_source "${CMAKE_CURRENT_BINARY_DIR}/kernels.${mode}.cpp")
  ocv_update_file("${kernel_source}" "#include \"kernels/kernels.simd.hpp\"\n")
  list(APPEND kernel_sources "${kernel_source}")
endforeach()

ocv_glob_module_sources(SOURCES ${kernel_sources})
ocv_module_include_directories("${CMAKE_CURRENT_LIST_DIR}/src" ${ZLIB_INCLUDE_DIRS})
ocv_create_module(${ZLIB_LIBRARIES})
if(WIN32)
  ocv_target_link_libraries(${the_module} PRIVATE advapi32)
endif()

# The public headers are C++11, and only the sources need more.
set_target_properties(${the_module} PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON)
target_compile_options(${the_module} PRIVATE ${XFACE_EXACT_FLOATS} ${XFACE_VECTOR_OPTIONS})
