#include "support/id_table.h"

#include <stdlib.h>

static void place(struct id_table *table, struct id_slot slot)
{
    size_t at = slot.hash & (table->size - 1);
    while (table->slots[at].id_plus_one != 0)
        at = (at + 1) & (table->size - 1);
    table->slots[at] = slot;
}

static void reserve(struct id_table *table, size_t count)
{
    if (count + count / 2 < table->size)
        return;
    struct id_table grown = {.size = 16, .count = table->count};
    while (grown.size <= count + count / 2)
        grown.size *= 2;
    grown.slots = allocate_zeroed(grown.size, sizeof *grown.slots);
    for (size_t i = 0; i < table->size; i++)
        if (table->slots[i].id_plus_one != 0)
            place(&grown, table->slots[i]);
    free(table->slots);
    *table = grown;
}

void id_table_add(struct id_table *table, uint32_t hash, uint32_t id)
{
    table->count++;
    reserve(table, table->count);
    place(table, (struct id_slot){hash, id + 1});
}

void id_table_free(struct id_table *table)
{
    free(table->slots);
    *table = (struct id_table){0};
}
