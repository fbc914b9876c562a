// A file of its own, because PGNAME_INLINE_ALL holds for a whole file.
#define PGNAME_INLINE_ALL
#include "loops.hpp"

inline_loops loops_with_inline_hashes(const visits &names, const string_visits &strings)
{
    return {
        throughput(names, [](const pgname *name) { return pgname_hash(name); }),
        throughput(names, [](const pgname *name) { return pgname_hash_fast(name, 1); }),
        throughput(strings, [](const char *text) { return pgname_hash_cstring(text); }),
        throughput(strings, [](const char *text) { return pgname_hash_fast_cstring(text, 1); })};
}
