// gen SEED SIZE prints one random input. `judge stress` calls it with SIZE from 1 to 100.
// As it stands it prints a count and that many numbers: make it fit the problem.

#include <iostream>
#include <random>
#include <string>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::mt19937_64 engine(std::stoull(argv[1]));
  const int size = std::stoi(argv[2]);
  // Unlike the standard distributions, this gives the same numbers with every library.
  const auto between = [&](long long low, long long high) {
    return low + static_cast<long long>(engine() % (high - low + 1));
  };

  const long long count = between(1, size);
  std::cout << count << '\n';
  for (long long i = 1; i <= count; ++i) std::cout << between(1, size) << (i < count ? ' ' : '\n');
}
