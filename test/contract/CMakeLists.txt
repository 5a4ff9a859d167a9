# What the contract tests share with the fault programs and the generator of fixtures.
# The storage code is hidden in the shared library, so its objects are linked again.
add_library(contract_support STATIC models.cpp tampering.cpp tiny_network.cpp "$<FILTER:$<TARGET_OBJECTS:xface_objects>,INCLUDE,/src/storage/|unity_storage>")
target_include_directories(contract_support PUBLIC .. "${PROJECT_SOURCE_DIR}/modules/xface/src")
target_link_libraries(contract_support PUBLIC xfacekit PRIVATE ZLIB::ZLIB)

# One CTest entry, because starting a process for each of these hundreds of tests takes longer than they do.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(test_contract contract.cpp ${sources})
target_compile_definitions(test_contract PRIVATE XFACE_FIXTURES="${PROJECT_SOURCE_DIR}/test/fixtures")
target_link_libraries(test_contract PRIVATE contract_support GTest::gtest_main)
add_test(NAME contract COMMAND test_contract --gtest_brief=1)
