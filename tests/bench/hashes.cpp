// Hashing and comparing NAMEs whose length is not known beforehand.
#include "loops.hpp"
#include "peer_hashes.hpp"

#include <array>
#include <cstring>
#include <random>

namespace
{

template <class Value, class Batch> timed_loop batched(const visits &order, Batch batch)
{
    return [&order, batch] {
        std::array<Value, 256> hashes{};
        uint64_t sum = 0;
        for (size_t i = 0; i < order.size(); i += hashes.size()) {
            batch(&order[i], hashes.size(), hashes.data());
            for (const Value hash : hashes)
                sum += hash;
        }
        return sum;
    };
}

template <class Visits, class Equal>
timed_loop equality(const visits &left, const Visits &right, Equal equal)
{
    return [&left, &right, equal] {
        uint64_t matches = 0;
        for (size_t i = 0; i < left.size(); i++)
            matches += equal(left[i], right[i]);
        return matches;
    };
}

const char *text_of(const pgname *name)
{
    return name->data;
}

const char *text_of(const char *text)
{
    return text;
}

const auto postgres = [](const auto *name) {
    return hash_bytes(reinterpret_cast<const unsigned char *>(text_of(name)),
                      static_cast<int>(std::strlen(text_of(name))));
};
const auto model = [](const pgname *name) {
    return pgname_hash_bytes(name->data, std::strlen(name->data));
};
const auto exact = [](const pgname *name) { return pgname_hash(name); };
const auto fast = [](const pgname *name) { return pgname_hash_fast(name, 1); };
const auto xxh3 = [](const auto *name) {
    return xxh3_peer::hash(text_of(name), std::strlen(text_of(name)));
};
const auto wy = [](const auto *name) {
    return wyhash_peer::hash(text_of(name), std::strlen(text_of(name)));
};
const auto xxh3_padded = [](const pgname *name) {
    return xxh3_peer::hash(name->data, sizeof *name);
};

// The same visits, to names and to C strings that are packed one after another.
struct visited_names {
    std::vector<pgname> names, copies;
    std::string packed;
    visits order, partners; // as after a hash match, nearly every partner is an equal name
    string_visits strings;
    std::string title;

    explicit visited_names(const key_set &keys)
    {
        std::vector<size_t> starts;
        for (const std::string &text : keys.names) {
            names.push_back(to_name(text));
            starts.push_back(packed.size());
            packed.append(names.back().data, pgname_length(&names.back()) + 1);
        }
        copies = names;
        std::mt19937_64 random(1);
        for (size_t i = 0; i < visit_count; i++) {
            const size_t visited = (names.size() <= 8 ? i : random()) % names.size();
            order.push_back(&names[visited]);
            strings.push_back(&packed[starts[visited]]);
            partners.push_back(&copies[(visited + (i % 16 == 0)) % names.size()]);
        }
        const size_t mean_length = (packed.size() + names.size() / 2) / names.size() - 1;
        title = keys.title + " (" + std::to_string(names.size()) + ", mean " +
                std::to_string(mean_length) + " bytes): ";
    }
};

void bench_names(const visited_names &visited, const inline_loops &inlined)
{
    const std::string &title = visited.title;
    const visits &order = visited.order;
    hold({title + "exact hash",
          visit_count,
          true,
          {{"strlen + PostgreSQL's hash_bytes", side::peer, throughput(order, postgres)},
           {"the simulator's strlen part", side::aside, throughput(order, model)},
           {"pgname_hash", side::ours, throughput(order, exact)},
           {"pgname_hash, inline", side::ours, inlined.exact},
           {"pgname_hash_batch", side::ours, batched<uint32_t>(order, pgname_hash_batch)}}});
    hold({title + "exact hash latency",
          visit_count,
          true,
          {{"strlen + PostgreSQL's hash_bytes", side::peer, latency(order, postgres)},
           {"pgname_hash", side::ours, latency(order, exact)}}});
    const auto fast_batch = [](const pgname *const *batch, size_t count, uint64_t *hashes) {
        pgname_hash_fast_batch(batch, count, 1, hashes);
    };
    hold({title + "fast hash",
          visit_count,
          false,
          {{"strlen + XXH3", side::peer, throughput(order, xxh3)},
           {"strlen + wyhash", side::peer, throughput(order, wy)},
           {"pgname_hash_fast", side::ours, throughput(order, fast)},
           {"pgname_hash_fast, inline", side::ours, inlined.fast},
           {"pgname_hash_fast_batch", side::ours, batched<uint64_t>(order, fast_batch)}}});
    hold({title + "fast hash of padded names",
          visit_count,
          false,
          {{"XXH3 of all bytes", side::peer, throughput(order, xxh3_padded)},
           {"pgname_hash_fast", side::ours, throughput(order, fast)},
           {"pgname_hash_fast, inline", side::ours, inlined.fast}}});
    hold({title + "fast hash latency",
          visit_count,
          false,
          {{"strlen + XXH3", side::peer, latency(order, xxh3)},
           {"strlen + wyhash", side::peer, latency(order, wy)},
           {"XXH3 of all bytes", side::peer, latency(order, xxh3_padded)},
           {"pgname_hash_fast", side::ours, latency(order, fast)}}});
    const auto by_strncmp = [](const pgname *x, const pgname *y) {
        return std::strncmp(x->data, y->data, sizeof *x) == 0;
    };
    const auto equal = [](const pgname *x, const pgname *y) { return pgname_equal(x, y); };
    hold({title + "equality",
          visit_count,
          true,
          {{"strncmp", side::peer, equality(order, visited.partners, by_strncmp)},
           {"pgname_equal", side::ours, equality(order, visited.partners, equal)}}});
}

void bench_strings(const visited_names &visited, const inline_loops &inlined)
{
    const std::string &title = visited.title;
    const string_visits &strings = visited.strings;
    const auto exact_cstring = [](const char *text) { return pgname_hash_cstring(text); };
    const auto fast_cstring = [](const char *text) { return pgname_hash_fast_cstring(text, 1); };
    const auto by_strncmp = [](const pgname *name, const char *text) {
        return std::strncmp(name->data, text, sizeof *name) == 0;
    };
    const auto equal = [](const pgname *name, const char *text) {
        return pgname_equal_cstring(name, text);
    };
    hold({title + "exact hash of C strings",
          visit_count,
          true,
          {{"strlen + PostgreSQL's hash_bytes", side::peer, throughput(strings, postgres)},
           {"pgname_hash_cstring", side::ours, throughput(strings, exact_cstring)},
           {"pgname_hash_cstring, inline", side::ours, inlined.exact_cstring}}});
    hold({title + "fast hash of C strings",
          visit_count,
          false,
          {{"strlen + XXH3", side::peer, throughput(strings, xxh3)},
           {"strlen + wyhash", side::peer, throughput(strings, wy)},
           {"pgname_hash_fast_cstring", side::ours, throughput(strings, fast_cstring)},
           {"pgname_hash_fast_cstring, inline", side::ours, inlined.fast_cstring}}});
    hold({title + "equality with C strings",
          visit_count,
          true,
          {{"strncmp", side::peer, equality(visited.partners, strings, by_strncmp)},
           {"pgname_equal_cstring", side::ours, equality(visited.partners, strings, equal)}}});
}

} // namespace

void bench_hashes(const key_set &keys)
{
    const visited_names visited(keys);
    const inline_loops inlined = loops_with_inline_hashes(visited.order, visited.strings);
    bench_names(visited, inlined);
    bench_strings(visited, inlined);
}
