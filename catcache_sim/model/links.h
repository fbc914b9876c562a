/* The server's dlist: circular doubly linked lists, whose head is a link like any other. */
#ifndef MODEL_LINKS_H
#define MODEL_LINKS_H

#include <stddef.h>

struct link {
    struct link *previous, *next;
};

#define CONTAINER_OF(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

static inline void links_init(struct link *heads, size_t count)
{
    for (size_t i = 0; i < count; i++)
        heads[i] = (struct link){&heads[i], &heads[i]};
}

static inline void link_push_front(struct link *head, struct link *link)
{
    *link = (struct link){head, head->next};
    link->next->previous = link;
    head->next = link;
}

static inline void link_remove(struct link *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
}

static inline void link_move_to_front(struct link *head, struct link *link)
{
    if (head->next != link) {
        link_remove(link);
        link_push_front(head, link);
    }
}

#endif
