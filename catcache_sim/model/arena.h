/* A memory context. Everything allocated from one is freed with it. */
#ifndef MODEL_ARENA_H
#define MODEL_ARENA_H

#include <stddef.h>

struct arena;

struct arena *arena_create(void);
void arena_destroy(struct arena *arena);

/* The simulator's arena exits when memory runs out; the one in the tables' tests returns NULL. */
void *arena_allocate(struct arena *arena, size_t request);
void arena_free(struct arena *arena, void *memory);

/* In live chunks, as chunk_size() counts them. */
size_t arena_used_bytes(const struct arena *arena);

#endif
