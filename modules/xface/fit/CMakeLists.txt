# The program that learns the built-in priors and fits the built-in rules.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(xface_fit ${sources})
target_link_libraries(xface_fit PRIVATE xface_objects xfacekit)
set_target_properties(xface_fit PROPERTIES UNITY_BUILD ${XFACE_UNITY_BUILD})
