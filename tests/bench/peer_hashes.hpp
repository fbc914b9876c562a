// The peers' hashes, inlined wherever their authors allow it.
#ifndef PEER_HASHES_HPP
#define PEER_HASHES_HPP

#define XXH_INLINE_ALL
#include <wyhash.h>
#include <xxhash.h>

// PostgreSQL's own, from libpgcommon.
extern "C" uint32_t hash_bytes(const unsigned char *bytes, int length);

struct xxh3_peer {
    static constexpr const char *name = "XXH3";
    __attribute__((always_inline)) static uint64_t hash(const char *text, size_t length)
    {
        return XXH3_64bits(text, length);
    }
};

struct wyhash_peer {
    static constexpr const char *name = "wyhash";
    __attribute__((always_inline)) static uint64_t hash(const char *text, size_t length)
    {
        return wyhash(text, length, 0, _wyp);
    }
};

#endif
