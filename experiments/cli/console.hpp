// Results go to standard output, and everything else to standard error.
#pragma once

#include <string_view>

#include "base/log.hpp"

namespace playout {

/// Both throw std::system_error if standard output can't be written, as on a full disk.
void print_result(std::string_view text);
void flush_results();

/// A line on standard error. Any thread may call it.
void print_message(std::string_view line);

/// A line on a terminal's standard error that the next status, message or result replaces.
void print_status(std::string_view line);

/// Writes to standard error, with a prefix for each level.
Log console_log(bool is_quiet);

bool messages_go_to_terminal();
/// The width of the terminal that messages go to.
int terminal_columns();

bool results_go_to_terminal();
/// Whether results go to a terminal that has colours, and NO_COLOR is unset.
bool results_may_use_colour();

}  // namespace playout
