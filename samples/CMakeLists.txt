add_subdirectory(cli)

foreach(sample facerec_swap facerec_save_load facerec_filters facerec_video)
  add_executable(${sample} ${sample}.cpp)
  target_link_libraries(${sample} PRIVATE xfacekit)
endforeach()
target_link_libraries(facerec_filters PRIVATE opencv_highgui)
target_link_libraries(facerec_video PRIVATE opencv_highgui)
