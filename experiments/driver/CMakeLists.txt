playout_folder(driver
  SOURCES bytes.cpp checkpoint.cpp cluster/coordinator.cpp cluster/follower.cpp driver.cpp
          journal.cpp ledger.cpp schedule.cpp work.cpp
  USES base
  LINKS TBB::tbb)
