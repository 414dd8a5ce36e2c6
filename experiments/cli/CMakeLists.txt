playout_folder(cli
  SOURCES command_line.cpp console.cpp execute.cpp flags.cpp help.cpp mpi_session.cpp
          play.cpp program.cpp subcommands.cpp
  USES experiments report
  LINKS Boost::program_options)
if(MPI_CXX_FOUND)
  target_sources(playout_cli PRIVATE mpi_link.cpp)
  target_link_libraries(playout_cli PRIVATE MPI::MPI_CXX)
endif()
target_compile_definitions(playout_cli PRIVATE
                           "PLAYOUT_HAS_MPI=$<IF:$<BOOL:${MPI_CXX_FOUND}>,true,false>")

add_executable(playout main.cpp)
target_link_libraries(playout PRIVATE playout_cli)
