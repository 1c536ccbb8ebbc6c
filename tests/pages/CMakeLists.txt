# They drive the real program, and open what it writes in headless Chromium.
foreach(name IN ITEMS reports viewer text schema)
  add_test(NAME "pages: ${name}" COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.mjs)
  set_tests_properties("pages: ${name}" PROPERTIES ENVIRONMENT EVENFIELD=$<TARGET_FILE:evenfield>)
endforeach()
