add_component(generator)
target_link_libraries(generator PUBLIC reference)

if(BUILD_TESTING)
  add_component_tests(generator)
endif()
