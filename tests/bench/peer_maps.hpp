// Each map behind the same three calls, from a name and a scope to an 8-byte value.
#ifndef PEER_MAPS_HPP
#define PEER_MAPS_HPP

#include "bench.hpp"
#include "peer_hashes.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdlib>
#include <cstring>
#include <uthash.h>

// A search key is measured once, and never copied.
struct key_view {
    const char *text;
    uint32_t length, scope;
};

struct inline_key {
    uint32_t length, scope;
    pgname name;
};

// One allocation, with just as much text as there is.
struct node {
    uint64_t value;
    uint32_t length, scope;
};

inline key_view view_of(const pgname &name, uint32_t scope)
{
    return {name.data, static_cast<uint32_t>(std::strlen(name.data)), scope};
}

inline key_view view_of(const key_view &key)
{
    return key;
}

inline key_view view_of(const inline_key &key)
{
    return {key.name.data, key.length, key.scope};
}

inline key_view view_of(const node *key)
{
    return {reinterpret_cast<const char *>(key + 1), key->length, key->scope};
}

template <class Hash> struct key_hash {
    using is_transparent = void;
    using is_avalanching = void; // or Boost would mix it again
    template <class Key> size_t operator()(const Key &key) const
    {
        const key_view view = view_of(key);
        return Hash::hash(view.text, view.length) + view.scope * UINT64_C(0x9e3779b97f4a7c15);
    }
};

struct key_equal {
    using is_transparent = void;
    template <class Left, class Right> bool operator()(const Left &left, const Right &right) const
    {
        const key_view x = view_of(left);
        const key_view y = view_of(right);
        return x.length == y.length && x.scope == y.scope &&
               std::memcmp(x.text, y.text, x.length) == 0;
    }
};

template <class Table> struct inline_map {
    static constexpr side plays_for = side::peer;
    Table table;

    void insert(const pgname &name, uint32_t scope, uint64_t value)
    {
        table.try_emplace(inline_key{view_of(name, scope).length, scope, name}, value);
    }
    uint64_t find(const pgname &name, uint32_t scope) const
    {
        const auto found = table.find(view_of(name, scope));
        return found != table.end() ? found->second : 0;
    }
    bool erase(const pgname &name, uint32_t scope)
    {
        return table.erase(view_of(name, scope)) > 0;
    }
};

template <class Table> struct pointer_map {
    static constexpr side plays_for = side::stable_peer;
    Table table;

    ~pointer_map()
    {
        for (node *entry : table)
            std::free(entry);
    }
    void insert(const pgname &name, uint32_t scope, uint64_t value)
    {
        const key_view key = view_of(name, scope);
        auto *entry = static_cast<node *>(std::malloc(sizeof(node) + key.length));
        *entry = {value, key.length, scope};
        std::memcpy(entry + 1, key.text, key.length);
        if (!table.insert(entry).second)
            std::free(entry);
    }
    uint64_t find(const pgname &name, uint32_t scope) const
    {
        const auto found = table.find(view_of(name, scope));
        return found != table.end() ? (*found)->value : 0;
    }
    bool erase(const pgname &name, uint32_t scope)
    {
        const auto found = table.find(view_of(name, scope));
        if (found == table.end())
            return false;
        node *entry = *found;
        table.erase(found);
        std::free(entry);
        return true;
    }
};

template <class Hash>
using boost_inline =
    inline_map<boost::unordered_flat_map<inline_key, uint64_t, key_hash<Hash>, key_equal>>;
template <class Hash>
using absl_inline =
    inline_map<absl::flat_hash_map<inline_key, uint64_t, key_hash<Hash>, key_equal>>;
template <class Hash>
using boost_pointers = pointer_map<boost::unordered_flat_set<node *, key_hash<Hash>, key_equal>>;
template <class Hash>
using absl_pointers = pointer_map<absl::flat_hash_set<node *, key_hash<Hash>, key_equal>>;

// uthash compares only the text. The scope is part of the hash that it is given and checks first.
template <class Hash> struct uthash_map {
    static constexpr side plays_for = side::stable_peer;
    struct entry {
        UT_hash_handle hh;
        uint64_t value;
    } *head = nullptr;

    ~uthash_map()
    {
        entry *next = head;
        HASH_CLEAR(hh, head);
        for (entry *gone; (gone = next) != nullptr; std::free(gone))
            next = static_cast<entry *>(gone->hh.next);
    }
    entry *search(const key_view &key, unsigned hash) const
    {
        entry *found;
        HASH_FIND_BYHASHVALUE(hh, head, key.text, key.length, hash, found);
        return found;
    }
    void insert(const pgname &name, uint32_t scope, uint64_t value)
    {
        const key_view key = view_of(name, scope);
        const auto hash = static_cast<unsigned>(key_hash<Hash>()(key));
        if (search(key, hash) != nullptr)
            return;
        auto *added = static_cast<entry *>(std::malloc(sizeof(entry) + key.length));
        added->value = value;
        const void *text = std::memcpy(added + 1, key.text, key.length);
        HASH_ADD_KEYPTR_BYHASHVALUE(hh, head, text, key.length, hash, added);
    }
    uint64_t find(const pgname &name, uint32_t scope) const
    {
        const key_view key = view_of(name, scope);
        const entry *found = search(key, static_cast<unsigned>(key_hash<Hash>()(key)));
        return found != nullptr ? found->value : 0;
    }
    bool erase(const pgname &name, uint32_t scope)
    {
        const key_view key = view_of(name, scope);
        entry *found = search(key, static_cast<unsigned>(key_hash<Hash>()(key)));
        if (found == nullptr)
            return false;
        HASH_DEL(head, found); // NOLINT(clang-analyzer-core.NullDereference): it is in the table
        std::free(found);
        return true;
    }
};

struct our_map {
    static constexpr side plays_for = side::ours;
    const pgname_map_options options{sizeof(uint64_t), 1, nullptr, nullptr, nullptr};
    pgname_map *map = pgname_map_create(&options);

    ~our_map()
    {
        pgname_map_destroy(map);
    }
    void insert(const pgname &name, uint32_t scope, uint64_t value) const
    {
        *static_cast<uint64_t *>(pgname_map_insert(map, &name, scope, nullptr)) = value;
    }
    uint64_t find(const pgname &name, uint32_t scope) const
    {
        const auto *value = static_cast<const uint64_t *>(pgname_map_find(map, &name, scope));
        return value != nullptr ? *value : 0;
    }
    bool erase(const pgname &name, uint32_t scope) const
    {
        return pgname_map_delete(map, &name, scope);
    }
};

#endif
