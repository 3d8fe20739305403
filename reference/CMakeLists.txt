add_component(reference)

if(BUILD_TESTING)
  add_component_tests(reference)
endif()
