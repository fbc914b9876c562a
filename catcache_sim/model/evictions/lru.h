/* Least recently used: a hit moves to the front of the queue, and the back is dropped. */
static inline void eviction_note_use(struct link *queue, struct resident *resident)
{
    link_move_to_front(queue, resident->link);
}

static inline struct resident *eviction_choose(struct link *queue)
{
    return CONTAINER_OF(queue->previous, struct resident, link);
}
