playout_folder(driver HOT
  SOURCES arena_threads.cpp bytes.cpp checkpoint.cpp cluster/coordinator.cpp cluster/follower.cpp
          cluster/launcher.cpp cpu_quota.cpp driver.cpp journal.cpp ledger.cpp schedule.cpp
          work.cpp
  USES base
  LINKS TBB::tbb)
