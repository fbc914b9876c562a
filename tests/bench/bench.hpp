// What the parts of the benchmark share. Contenders take turns, for many rounds.
#ifndef BENCH_HPP
#define BENCH_HPP

#include <pgname/map.h>

#include <functional>
#include <string>
#include <vector>

// Long enough that no branch predictor learns the order.
constexpr size_t visit_count = size_t{1} << 18;

struct key_set {
    std::string title;
    std::vector<std::string> names;
};

key_set builtin_names();
key_set names_in_files(const std::vector<std::string> &paths);
key_set keywords();
key_set long_names();
key_set partition_names();
key_set short_loop();

// Any number of distinct names: those of the set and then numbered variants of them.
std::vector<std::string> names_like(const key_set &keys, size_t count);

pgname to_name(const std::string &text);

enum class side {
    ours,
    peer,
    stable_peer, // a map whose values never move
    aside        // shown, but answers an easier question
};

using timed_loop = std::function<uint64_t()>; // returns a checksum

struct contender {
    std::string name;
    side plays_for;
    timed_loop run;
    std::function<void()> prepare{}; // before each run, untimed
};

struct contest {
    std::string title;
    size_t operations;
    bool checksums_agree; // whether all must return the same
    std::vector<contender> contenders;
};

// Times the contest. Rounds add to those of an earlier contest with the same title.
void hold(const contest &contest, size_t rounds = 3);

// Prints the contests held since the last call, with each of ours against the best peer.
void print_contests();

// Stops the compiler from reasoning about a value.
template <class T> inline T opaque(T value)
{
    __asm__ volatile("" : "+r"(value));
    return value;
}

void bench_hashes(const key_set &keys);
void bench_maps(const key_set &stems, size_t entries);
void bench_fixed_set();

#endif
