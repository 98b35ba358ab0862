#include "functions/time/sleep.h"

#include <algorithm>
#include <chrono>
#include <thread>

namespace colonnade::pg {

void Sleep(double seconds) {
  using Seconds = std::chrono::duration<double>;
  constexpr double kBetweenChecks = 0.01;
  const auto start = std::chrono::steady_clock::now();
  for (double left; (left = seconds - Seconds(std::chrono::steady_clock::now() - start).count()) > 0;) {
    CheckCancelled();
    std::this_thread::sleep_for(Seconds(std::min(left, kBetweenChecks)));
  }
}

}  // namespace colonnade::pg
