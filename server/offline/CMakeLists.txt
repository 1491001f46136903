volley_library(offline
  SOURCES local_room.cpp metered_client.cpp pool_survey.cpp simulation.cpp simulation_report.cpp
          test_report.cpp test_run.cpp
  PUBLIC volley_advice volley_host
  PRIVATE Boost::json pugixml::pugixml fmt::fmt)
