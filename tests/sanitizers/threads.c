/* Threads make their first calls at once, share a map that none changes, and switch paths
 * meanwhile. */
#include <pgname/map.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    THREADS = 8
};

static pthread_barrier_t barrier;
static pgname_map *map;
static const pgname name = {"pg_class"};

static void *work(void *unused)
{
    pthread_barrier_wait(&barrier);
    const uint32_t first_hash = pgname_hash(&name);
    if (pthread_barrier_wait(&barrier) != 0) { /* true in one thread */
        map = pgname_map_create(&(pgname_map_options){.value_size = 1});
        pgname_map_insert(map, &name, 11, NULL);
    }
    pthread_barrier_wait(&barrier);
    for (size_t i = 0; i < 1000; i++) {
        pgname_use_path(pgname_available_path(i % 4));
        if (pgname_hash(&name) != first_hash || pgname_map_find(map, &name, 11) == NULL)
            abort();
    }
    return unused;
}

int main(void)
{
    pthread_t threads[THREADS];
    pthread_barrier_init(&barrier, NULL, THREADS);
    for (size_t i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, work, NULL) != 0)
            return EXIT_FAILURE;
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    pgname_map_destroy(map);
    return EXIT_SUCCESS;
}
