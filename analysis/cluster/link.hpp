#pragma once

// Messages between the ranks of an MPI job. No other file sees MPI. One thread calls at a time.

#include <optional>
#include <string>

namespace evenfield::cluster {

/// Does nothing unless a launcher has started several ranks. Throws `InputError` if it has, and the
/// program was built without MPI.
void open_link();
/// Every rank must call it, or none.
void close_link();

int own_rank();
int rank_count();

/// Returns at once. Messages to a rank arrive in order.
void send(int rank, std::string message);
/// Moves what is being sent along. Returns whether all of it has gone.
bool has_sent_all();
std::optional<std::string> try_receive(int rank);

}  // namespace evenfield::cluster
