// The timed loops of the hash contests. Each contender is inlined into a loop of its own.
#ifndef LOOPS_HPP
#define LOOPS_HPP

#include "bench.hpp"

using visits = std::vector<const pgname *>;
using string_visits = std::vector<const char *>;

template <class Visits, class Hash> timed_loop throughput(const Visits &order, Hash hash)
{
    return [&order, hash] {
        uint64_t sum = 0;
        for (const auto *name : order)
            sum += hash(name);
        return sum;
    };
}

// Each name's address waits for the hash before it.
template <class Hash> timed_loop latency(const visits &order, Hash hash)
{
    return [&order, hash] {
        const uint64_t zero = opaque(uint64_t{0});
        uint64_t last = 0;
        for (const pgname *name : order)
            last = hash(name + (last & zero));
        return last;
    };
}

// Ours, compiled with PGNAME_INLINE_ALL.
struct inline_loops {
    timed_loop exact, fast, exact_cstring, fast_cstring;
};
inline_loops loops_with_inline_hashes(const visits &names, const string_visits &strings);

#endif
