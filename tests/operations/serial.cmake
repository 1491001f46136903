# CTest reads this once it has listed the tests. A flood would take the cores from the others.
foreach(test IN LISTS operations_tests_TESTS)
  if(test MATCHES "^(Flood|SmallSocketBuffer)\\.")
    set_tests_properties(${test} PROPERTIES RUN_SERIAL TRUE)
  endif()
endforeach()
