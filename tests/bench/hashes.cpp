// Hashing and comparing NAMEs whose length is not known beforehand.
#include "bench.hpp"
#include "peer_hashes.hpp"

#include <array>
#include <cstring>
#include <random>

namespace
{

using visits = std::vector<const pgname *>;

template <class Hash> std::function<uint64_t()> throughput(const visits &order, Hash hash)
{
    return [&order, hash] {
        uint64_t sum = 0;
        for (const pgname *name : order)
            sum += hash(name);
        return sum;
    };
}

// Each name's address waits for the hash before it.
template <class Hash> std::function<uint64_t()> latency(const visits &order, Hash hash)
{
    return [&order, hash] {
        const uint64_t zero = opaque(uint64_t{0});
        uint64_t last = 0;
        for (const pgname *name : order)
            last = hash(name + (last & zero));
        return last;
    };
}

template <class Value, class Batch>
std::function<uint64_t()> batched(const visits &order, Batch batch)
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

template <class Equal>
std::function<uint64_t()> equality(const visits &left, const visits &right, Equal equal)
{
    return [&left, &right, equal] {
        uint64_t matches = 0;
        for (size_t i = 0; i < left.size(); i++)
            matches += equal(left[i], right[i]);
        return matches;
    };
}

const auto postgres = [](const pgname *name) {
    return hash_bytes(reinterpret_cast<const unsigned char *>(name->data),
                      static_cast<int>(std::strlen(name->data)));
};
const auto model = [](const pgname *name) {
    return pgname_hash_bytes(name->data, std::strlen(name->data));
};
const auto exact = [](const pgname *name) { return pgname_hash(name); };
const auto fast = [](const pgname *name) { return pgname_hash_fast(name, 1); };
const auto xxh3 = [](const pgname *name) {
    return xxh3_peer::hash(name->data, std::strlen(name->data));
};
const auto wy = [](const pgname *name) {
    return wyhash_peer::hash(name->data, std::strlen(name->data));
};
const auto xxh3_padded = [](const pgname *name) {
    return xxh3_peer::hash(name->data, sizeof *name);
};

} // namespace

void bench_hashes(const key_set &keys)
{
    std::vector<pgname> names;
    size_t bytes = 0;
    for (const std::string &text : keys.names) {
        names.push_back(to_name(text));
        bytes += pgname_length(&names.back());
    }
    const std::vector<pgname> copies = names;

    // As after a hash match, nearly every comparison is with an equal name.
    std::mt19937_64 random(1);
    visits order;
    visits partners;
    for (size_t i = 0; i < visit_count; i++) {
        const size_t visited = (names.size() <= 8 ? i : random()) % names.size();
        order.push_back(&names[visited]);
        partners.push_back(&copies[(visited + (i % 16 == 0)) % names.size()]);
    }

    const std::string title = keys.title + " (" + std::to_string(names.size()) + ", mean " +
                              std::to_string((bytes + names.size() / 2) / names.size()) +
                              " bytes): ";
    hold({title + "exact hash",
          visit_count,
          true,
          {{"strlen + PostgreSQL's hash_bytes", side::peer, throughput(order, postgres)},
           {"the simulator's strlen part", side::aside, throughput(order, model)},
           {"pgname_hash", side::ours, throughput(order, exact)},
           {"pgname_hash_batch", side::ours, batched<uint32_t>(order, pgname_hash_batch)}}});
    hold({title + "exact hash latency",
          visit_count,
          true,
          {{"strlen + PostgreSQL's hash_bytes", side::peer, latency(order, postgres)},
           {"pgname_hash", side::ours, latency(order, exact)}}});
    hold(
        {title + "fast hash",
         visit_count,
         false,
         {{"strlen + XXH3", side::peer, throughput(order, xxh3)},
          {"strlen + wyhash", side::peer, throughput(order, wy)},
          {"XXH3 of all bytes (needs zero padding)", side::aside, throughput(order, xxh3_padded)},
          {"pgname_hash_fast", side::ours, throughput(order, fast)},
          {"pgname_hash_fast_batch", side::ours,
           batched<uint64_t>(order, [](const pgname *const *batch, size_t count, uint64_t *hashes) {
               pgname_hash_fast_batch(batch, count, 1, hashes);
           })}}});
    hold({title + "fast hash latency",
          visit_count,
          false,
          {{"strlen + XXH3", side::peer, latency(order, xxh3)},
           {"strlen + wyhash", side::peer, latency(order, wy)},
           {"pgname_hash_fast", side::ours, latency(order, fast)}}});
    hold({title + "equality",
          visit_count,
          true,
          {{"strncmp", side::peer,
            equality(order, partners,
                     [](const pgname *x, const pgname *y) {
                         return std::strncmp(x->data, y->data, sizeof *x) == 0;
                     })},
           {"pgname_equal", side::ours,
            equality(order, partners,
                     [](const pgname *x, const pgname *y) { return pgname_equal(x, y); })}}});
}
