# The headers of release 1.0 that have since moved or gone. Each is generated, and gives all the
# names of that release.
set(old_headers
    compile/draft compile/grants export/parts judge/case_files judge/case_loader judge/checker
    judge/grade judge/hints/parts judge/listing judge/outline judge/polygon judge/progress
    judge/shelf judge/solutions judge/survey judge/test_data judge/test_set judge/test_writer
    judge/workers package/check package/checking package/fix package/grading package/junk
    package/read/reader package/task package/trial report/findings store/archive store/shard
    stress/crew stress/cross_check stress/external stress/investigate stress/probe stress/problem
    stress/progress stress/search stress/stopwatch stress/stress stress/testee warm/pool)
foreach(header IN LISTS old_headers)
  file(CONFIGURE OUTPUT include/grader/${header}.h
       CONTENT "#include \"grader/compat/release_1_0.h\"\n")
endforeach()
target_include_directories(grader INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)
