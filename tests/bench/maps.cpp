// Maps from (name, scope). Keys are read in order from an array, as if the caller had them at hand.
#include "peer_maps.hpp"

#include <algorithm>
#include <cstdio>
#include <malloc.h>
#include <memory>
#include <numeric>
#include <random>

namespace
{

struct keys {
    std::vector<pgname> names;
    std::vector<uint32_t> scopes;

    void add(const std::string &name, uint32_t scope)
    {
        names.push_back(to_name(name));
        scopes.push_back(scope);
    }
    void fetch_ahead_of(size_t index) const
    {
        __builtin_prefetch(&names[std::min(index + 64, names.size() - 1)]);
    }
    size_t size() const
    {
        return names.size();
    }
};

template <class Map> uint64_t insert_all(Map &map, const keys &keys)
{
    for (size_t i = 0; i < keys.size(); i++)
        map.insert(keys.names[i], keys.scopes[i], i + 1);
    return map.find(keys.names.back(), keys.scopes.back());
}

template <class Map> uint64_t find_all(const Map &map, const keys &keys, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        keys.fetch_ahead_of(i);
        sum += map.find(keys.names[i], keys.scopes[i]);
    }
    return sum;
}

template <class Map> uint64_t find_in_chain(const Map &map, const keys &keys)
{
    const uint64_t zero = opaque(uint64_t{0});
    uint64_t last = 0;
    for (size_t i = 0; i < visit_count; i++)
        last = map.find(keys.names[i + (last & zero)], keys.scopes[i]);
    return last;
}

// The CPU is left to fetch the keys ahead: asking for 64 at once would have it wait for them.
uint64_t find_in_batches(const our_map &map, const keys &keys)
{
    constexpr size_t batch = 64;
    uint64_t sum = 0;
    for (size_t start = 0; start < keys.size(); start += batch) {
        const pgname *names[batch];
        void *values[batch];
        const size_t count = std::min(batch, keys.size() - start);
        std::iota(names, names + count, &keys.names[start]);
        pgname_map_find_batch(map.map, names, &keys.scopes[start], count, values);
        for (size_t i = 0; i < count; i++)
            sum += values[i] != nullptr ? *static_cast<const uint64_t *>(values[i]) : 0;
    }
    return sum;
}

size_t heap_bytes()
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

struct map_contests {
    keys stored, present, absent, shuffled;
    contest hits, misses, chain, insertion, deletion;
    std::string memory;

    template <class Map> std::shared_ptr<Map> enter(const std::string &name)
    {
        const size_t before = heap_bytes();
        auto map = std::make_shared<Map>();
        insert_all(*map, stored);
        char line[100];
        std::snprintf(line, sizeof line, "  %-38s %7.1f\n", name.c_str(),
                      static_cast<double>(heap_bytes() - before) /
                          static_cast<double>(stored.size()));
        memory += line;

        // The other contenders have emptied the CPU's caches, so each warms them again first.
        const auto warm = [this, map] {
            opaque(find_all(*map, present, std::min(2 * stored.size(), visit_count)));
        };
        hits.contenders.push_back({name, Map::plays_for,
                                   [this, map] { return find_all(*map, present, present.size()); },
                                   warm});
        misses.contenders.push_back({name, Map::plays_for,
                                     [this, map] { return find_all(*map, absent, absent.size()); },
                                     warm});
        chain.contenders.push_back(
            {name, Map::plays_for, [this, map] { return find_in_chain(*map, present); }, warm});

        const auto scratch = std::make_shared<std::unique_ptr<Map>>();
        const auto renew = [scratch] {
            scratch->reset();
            *scratch = std::make_unique<Map>();
        };
        insertion.contenders.push_back({name, Map::plays_for,
                                        [this, scratch] { return insert_all(**scratch, stored); },
                                        renew});
        deletion.contenders.push_back({name, Map::plays_for,
                                       [this, scratch] {
                                           uint64_t erased = 0;
                                           for (size_t i = 0; i < shuffled.size(); i++)
                                               erased += (*scratch)->erase(shuffled.names[i],
                                                                           shuffled.scopes[i]);
                                           return erased;
                                       },
                                       [this, scratch, renew] {
                                           renew();
                                           insert_all(**scratch, stored);
                                       }});
        return map;
    }

    template <class Hash> void enter_peers()
    {
        const std::string hash = std::string(", ") + Hash::name;
        enter<boost_inline<Hash>>("boost flat_map" + hash);
        enter<boost_pointers<Hash>>("boost flat_set of pointers" + hash);
        enter<absl_inline<Hash>>("absl flat_hash_map" + hash);
        enter<absl_pointers<Hash>>("absl flat_hash_set of pointers" + hash);
        enter<uthash_map<Hash>>("uthash" + hash);
    }
};

} // namespace

void bench_maps(const key_set &stems, size_t entries)
{
    const std::vector<std::string> names = names_like(stems, entries);
    const auto add = [&names](keys &keys, size_t number, uint32_t first_scope) {
        keys.add(names[number], first_scope + static_cast<uint32_t>(number % 7));
    };
    map_contests all;
    std::mt19937_64 random(1);
    std::vector<size_t> numbers(entries);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::shuffle(numbers.begin(), numbers.end(), random);
    for (size_t i = 0; i < entries; i++) {
        add(all.stored, i, 16384);
        add(all.shuffled, numbers[i], 16384);
    }
    const size_t visits = std::max(entries, visit_count);
    for (size_t i = 0; i < visits; i++) {
        add(all.present, random() % entries, 16384);
        add(all.absent, random() % entries, 11); // as when the search path tries another schema
    }

    const std::string title = "map of " + std::to_string(entries) + " " + stems.title + ": ";
    all.hits = {title + "hits", visits, true, {}};
    all.misses = {title + "misses", visits, true, {}};
    all.chain = {title + "hit latency", visit_count, true, {}};
    all.insertion = {title + "insertion with growth", entries, true, {}};
    all.deletion = {title + "deletion", entries, true, {}};
    all.enter_peers<xxh3_peer>();
    all.enter_peers<wyhash_peer>();
    const auto ours = all.enter<our_map>("pgname_map");
    const auto warm = all.hits.contenders.back().prepare;
    all.hits.contenders.push_back({"pgname_map, batches of 64", side::ours,
                                   [&] { return find_in_batches(*ours, all.present); }, warm});
    all.misses.contenders.push_back({"pgname_map, batches of 64", side::ours,
                                     [&] { return find_in_batches(*ours, all.absent); }, warm});

    const bool large = entries > visit_count;
    for (int pass = 0; pass < (large ? 3 : 9); pass++) {
        for (const contest *contest : {&all.hits, &all.misses})
            hold(*contest, large ? 2 : 3);
        for (const contest *contest : {&all.chain, &all.insertion, &all.deletion})
            hold(*contest, 1);
    }
    print_contests();
    std::printf("\n%sbytes per entry\n%s", title.c_str(), all.memory.c_str());
}

// pgname_keyword is nothing but gperf's perfect hash of this set.
void bench_fixed_set()
{
    const key_set words = keywords();
    keys stored;
    keys visited;
    for (const std::string &word : words.names)
        stored.add(word, 0);
    std::mt19937_64 random(1);
    for (size_t i = 0; i < visit_count; i++)
        visited.add(words.names[random() % words.names.size()], 0);
    our_map map;
    insert_all(map, stored);

    const auto count = [&visited](auto is_keyword) {
        return [&visited, is_keyword] {
            return static_cast<uint64_t>(
                std::count_if(visited.names.begin(), visited.names.end(), is_keyword));
        };
    };
    hold({"the " + std::to_string(stored.size()) + " keywords: hits",
          visit_count,
          true,
          {{"strlen + gperf", side::peer, count([](const pgname &name) {
                return pgname_keyword(name.data, std::strlen(name.data)) != PGNAME_NOT_A_KEYWORD;
            })},
           {"pgname_map", side::ours,
            count([&map](const pgname &name) { return map.find(name, 0) != 0; })}}},
         45);
    print_contests();
}
