#include "analysis/cluster/link.hpp"

#ifdef EVENFIELD_WITH_MPI
#include <mpi.h>
#endif

#include <algorithm>
#include <array>
#include <cstdlib>
#include <list>
#include <stdexcept>
#include <string_view>

#include "scenarios/loader/loader.hpp"

namespace evenfield::cluster {
namespace {

int rank_of_this_process = 0;
int ranks_in_the_job = 1;

/// Starting MPI takes a quarter of a second, which a lone process is spared.
bool is_one_of_several() {
  return std::ranges::any_of(std::array{"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}, [](const char* name) {
    const char* const size = std::getenv(name);
    return size != nullptr && std::string_view(size) != "1";
  });
}

}  // namespace

int own_rank() { return rank_of_this_process; }
int rank_count() { return ranks_in_the_job; }

#ifdef EVENFIELD_WITH_MPI

namespace {

struct Outgoing {
  std::string message;
  MPI_Request request = MPI_REQUEST_NULL;
};

std::list<Outgoing> outbox;
bool is_link_open = false;

}  // namespace

void open_link() {
  if (is_one_of_several()) {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_of_this_process);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_in_the_job);
    is_link_open = true;
  }
}

void close_link() {
  if (is_link_open) {
    MPI_Finalize();
  }
}

void send(int rank, std::string message) {
  Outgoing& outgoing = outbox.emplace_back(Outgoing{std::move(message)});
  MPI_Isend(outgoing.message.data(), static_cast<int>(outgoing.message.size()), MPI_BYTE, rank, 0,
            MPI_COMM_WORLD, &outgoing.request);
}

bool has_sent_all() {
  outbox.remove_if([](Outgoing& outgoing) {
    int has_gone = 0;
    MPI_Test(&outgoing.request, &has_gone, MPI_STATUS_IGNORE);
    return has_gone != 0;
  });
  return outbox.empty();
}

std::optional<std::string> try_receive(int rank) {
  int has_come = 0;
  MPI_Status status;
  MPI_Iprobe(rank, 0, MPI_COMM_WORLD, &has_come, &status);
  if (has_come == 0) {
    return std::nullopt;
  }
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  std::string message(static_cast<std::size_t>(size), '\0');
  MPI_Recv(message.data(), size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return message;
}

#else

void open_link() {
  if (is_one_of_several()) {
    throw InputError(
        "this program was built without MPI; install Open MPI and build it again, or use --shard");
  }
}

void close_link() {}

void send(int /*rank*/, std::string /*message*/) { throw std::logic_error("no other rank exists"); }

bool has_sent_all() { return true; }

std::optional<std::string> try_receive(int /*rank*/) { return std::nullopt; }

#endif

}  // namespace evenfield::cluster
