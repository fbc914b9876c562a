/* Pairs of identifiers from the net that are cut alike, and that the model has not shown harmless.
 */
#include "audit/possible.h"

struct sieve {
    struct server *server;
    const struct string_pool *followed;
    struct string_pool stored;
    struct number_map
        first_of; /* by stored name: the identifier's number from 1, or NO_ID if reported */
};

/* A name that fits may well be the other's stored name, unless one of them is made unseen. */
static bool may_collide(const struct sieve *sieve, const struct identifier *cut,
                        const struct identifier *other, bool other_fits)
{
    if (strcmp(cut->text, other->text) == 0)
        return false; /* once from a catalog, and once from SQL */
    const bool is_cut_unseen = cut->is_made_unseen || !has_string(sieve->followed, cut->text);
    if (other_fits)
        return other->is_made_unseen ||
               (cut->is_made_unseen && has_string(sieve->followed, other->text));
    return is_cut_unseen || other->is_made_unseen || !has_string(sieve->followed, other->text) ||
           cut->placeholder != other->placeholder;
}

static uint32_t *first_with(struct sieve *sieve, const char *stored)
{
    return number_map_at(&sieve->first_of, string_intern(&sieve->stored, stored, strlen(stored)));
}

static struct named_object named(const struct identifier *identifier)
{
    return (struct named_object){
        .kind = KIND_IDENTIFIER, .name = identifier->text, .place = identifier->place};
}

static void sift(struct sieve *sieve, const struct identifier *all, uint32_t number, bool takes_cut)
{
    struct server *server = sieve->server;
    const struct identifier *identifier = &all[number];
    const uint32_t length = encoded_length(server->encoding, identifier->text);
    const bool fits = length <= server->limit;
    if (identifier->kind != KIND_IDENTIFIER || length == UNSTORABLE ||
        length + USUAL_SUFFIX < server->limit || fits == takes_cut)
        return;
    if (identifier->may_get_suffix)
        REGION_APPEND(
            &server->memory, server->unsure.items, server->unsure.count,
            (struct remark){
                identifier->place,
                .text = server_text(
                    server,
                    "\"%s\" has %u bytes, and what is added to it as the SQL runs may be cut off.",
                    identifier->text, length)});
    const char *stored = cut_to(server, identifier->text, server->limit);
    uint32_t *first = first_with(sieve, stored);
    if (*first == 0 && !fits)
        *first = number + 1;
    else if (*first != 0 && *first != NO_ID &&
             may_collide(sieve, &all[*first - 1], identifier, fits))
        REGION_APPEND(&server->memory, server->findings, server->finding_count,
                      (struct finding){named(&all[*first - 1]), named(identifier), stored,
                                       .effect = EFFECT_POSSIBLE});
}

void find_possible_collisions(struct server *server, const struct identifier *identifiers,
                              size_t count, const struct string_pool *followed)
{
    struct sieve sieve = {.server = server, .followed = followed};
    string_pool_init(&sieve.stored);
    for (size_t i = 0; i < server->finding_count; i++)
        if (!server->findings[i].is_duplicate)
            *first_with(&sieve, server->findings[i].stored) = NO_ID;
    for (uint32_t i = 0; i < count; i++)
        sift(&sieve, identifiers, i, true);
    for (uint32_t i = 0; i < count; i++)
        sift(&sieve, identifiers, i, false);
    string_pool_free(&sieve.stored);
    number_map_free(&sieve.first_of);
}
