// Hands out tests by what they gain for their cost, best first.
//
// No gain may rise as other tests are taken. Then an old figure is an upper
// bound, and few need to be worked out again (Minoux's lazy greedy).

#ifndef FEP_ANALYSIS_SUITE_GREEDY_H
#define FEP_ANALYSIS_SUITE_GREEDY_H

#include "llvm/ADT/ArrayRef.h"
#include <functional>
#include <optional>
#include <queue>

namespace fep {

class Greedy {
public:
  /// Of two tests with equal worth, the earlier in \p Tests comes first.
  Greedy(llvm::ArrayRef<unsigned> Tests, llvm::ArrayRef<double> Costs,
         std::function<double(unsigned Test)> Gain)
      : Costs(Costs), Gain(std::move(Gain)) {
    for (size_t Place = 0; Place < Tests.size(); ++Place)
      offer({0, Tests.size() - Place, Tests[Place]});
  }

  /// The best test that is left, or nothing once no test gains anything.
  std::optional<unsigned> next() {
    while (!Queue.empty()) {
      const Entry Best = Queue.top();
      Queue.pop();
      if (Best.Round == Round) {
        ++Round;
        return Best.Test;
      }
      offer(Best);
    }
    return std::nullopt;
  }

private:
  struct Entry {
    double Worth;
    size_t Seniority;
    unsigned Test;
    size_t Round = 0;

    auto operator<=>(const Entry &) const = default;
  };

  void offer(Entry Old) {
    if (const double Now = Gain(Old.Test); Now > 0)
      Queue.push({Now / Costs[Old.Test], Old.Seniority, Old.Test, Round});
  }

  llvm::ArrayRef<double> Costs;
  std::function<double(unsigned)> Gain;
  std::priority_queue<Entry> Queue;
  size_t Round = 0;
};

} // namespace fep

#endif
