#include "sim/systems/epic/army.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "sim/core/board.hpp"
#include "sim/core/formation.hpp"

namespace evenfield::epic {
namespace {

/// A unit that could be bought.
struct Offer {
  double due;  ///< The share of the list at which its turn comes.
  std::size_t listing;
  std::size_t entry;
};

int size_of(const Listing& listing) {
  return std::accumulate(listing.entries.begin(), listing.entries.end(), 0,
                         [](int sum, const Listing::Entry& entry) { return sum + entry.count; });
}

/// Sainte-Laguë's order, but that a detachment starts with its HQ.
std::vector<Offer> offers_of(const ArmyList& list, int times) {
  std::vector<Offer> offers;
  for (std::size_t position = 0; position < list.listings.size(); ++position) {
    const Listing& listing = list.listings[position];
    const int commonest = std::ranges::max(listing.entries, {}, &Listing::Entry::count).count;
    for (std::size_t entry = 0; entry < listing.entries.size(); ++entry) {
      const int count = listing.entries[entry].count * listing.copies;
      for (int unit = 0; unit < count * times; ++unit) {
        const bool leads = entry == 0 && unit == 0;
        offers.push_back(
            {(unit + 0.5) / (leads ? commonest * listing.copies : count), position, entry});
      }
    }
  }
  std::ranges::stable_sort(offers, {}, &Offer::due);
  return offers;
}

struct Purchase {
  std::vector<std::vector<int>> bought;  ///< By listing and entry.
  std::size_t units = 0;
  int points_left = 0;
};

/// From so many times the list.
Purchase buy_from(const ArmyList& list, int times, int points) {
  Purchase purchase{.points_left = points};
  for (const Listing& listing : list.listings) {
    purchase.bought.emplace_back(listing.entries.size());
  }
  for (const Offer& offer : offers_of(list, times)) {
    const int cost = list.listings[offer.listing].entries[offer.entry].type->cost;
    if (cost <= purchase.points_left) {
      purchase.points_left -= cost;
      ++purchase.units;
      ++purchase.bought[offer.listing][offer.entry];
    }
  }
  return purchase;
}

int least_cost_in(const ArmyList& list) {
  int least = list.cost();
  for (const Listing& listing : list.listings) {
    for (const Listing::Entry& entry : listing.entries) {
      least = std::min(least, entry.type->cost);
    }
  }
  return least;
}

void deal_out(const Listing& listing, const std::vector<int>& bought, std::vector<Roster>& army) {
  const int units = std::accumulate(bought.begin(), bought.end(), 0);
  const int size = size_of(listing);
  const int parts =
      std::max((2 * units + size) / (2 * size), (units + max_members - 1) / max_members);
  const std::size_t first = army.size();
  for (int part = 1; part <= parts; ++part) {
    army.push_back({.name = parts > 1 ? fmt::format("{} {}", listing.name, part) : listing.name,
                    .tags = listing.tags});
  }
  int dealt = 0;
  for (std::size_t entry = 0; entry < bought.size(); ++entry) {
    for (int unit = 0; unit < bought[entry]; ++unit) {
      Roster& roster = army[first + static_cast<std::size_t>(dealt++ % parts)];
      roster.units.push_back(listing.entries[entry].type);
      roster.cost += roster.units.back()->cost;
    }
  }
}

}  // namespace

int ArmyList::cost() const {
  int sum = 0;
  for (const Listing& listing : listings) {
    for (const Listing::Entry& entry : listing.entries) {
      sum += listing.copies * entry.count * entry.type->cost;
    }
  }
  return sum;
}

std::vector<Roster> buy(const ArmyList& list, int points) {
  int times = points / list.cost() + 1;
  Purchase purchase = buy_from(list, times, points);
  // Where dear units are passed over, their points go on more of the cheap ones.
  while (purchase.points_left >= least_cost_in(list) && purchase.units <= max_spread_members) {
    times *= 2;
    purchase = buy_from(list, times, points);
  }
  std::vector<Roster> army;
  for (std::size_t position = 0; position < list.listings.size(); ++position) {
    deal_out(list.listings[position], purchase.bought[position], army);
  }
  return army;
}

}  // namespace evenfield::epic
