/* Follows the names in queries, and works out the columns that a query gives. */
#include "catalog/sql/apply/statements.h"

/* One level of a query. */
struct level {
    const struct level *outer;
    struct object *names;  /* holds its WITH queries and aliases, once it has any */
    struct objects ranges; /* aliases */
    struct objects *used;
};

static struct object *new_scratch(struct server *server)
{
    struct object *holder = object_create_holder(server);
    holder->is_scratch = true;
    return holder;
}

static struct object *enter_in_level(struct server *server, struct level *level,
                                     enum object_kind kind, struct name name)
{
    if (level->names == NULL)
        level->names = new_scratch(server);
    return namespace_enter(server, object_create(server, kind, level->names, name), RAISE_ERROR);
}

static struct object *find_in_levels(struct server *server, const struct level *level,
                                     enum object_kind kind, struct name name)
{
    for (; level != NULL; level = level->outer) {
        struct object *found = level->names != NULL
                                   ? namespace_find(server, kind, level->names,
                                                    server_stored_name(server, name.text), NULL)
                                   : NULL;
        if (found != NULL) {
            report_other_spelling(server, found, name, EFFECT_WRONG_OBJECT);
            return found;
        }
    }
    return NULL;
}

/* Outside a relation two outputs may share a name, and one of them is then easily lost. */
static struct object *as_relation(struct server *server, const struct result *result)
{
    struct object *relation = new_scratch(server);
    relation->has_unknown_columns = result->has_unknown_columns;
    EACH_OBJECT (column, result->columns) {
        column->owner = relation;
        column->is_scratch = true;
        const struct object *rival = namespace_rival(server, column);
        if (rival != NULL)
            report_rivals(server, rival, column, EFFECT_ONE_NAME);
        else
            namespace_enter(server, column, RAISE_ERROR);
    }
    return relation;
}

static void add_all_columns(struct server *server, const struct level *level, struct result *result,
                            const struct object *relation)
{
    result->has_unknown_columns = result->has_unknown_columns || relation == NULL ||
                                  relation->has_unknown_columns || relation->is_assumed ||
                                  (!relation->is_scratch && doubt_covers(server, relation));
    if (relation == NULL)
        return;
    EACH_OBJECT (column, table_members(server, relation, KIND_COLUMN)) {
        struct object *clone = object_clone(server, column, NULL);
        clone->is_local = false;
        objects_add(server, &result->columns, clone);
        objects_add(server, level->used, column);
    }
}

static void apply_aliases(struct server *server, struct result *result, const struct names *aliases)
{
    for (size_t i = 0; i < aliases->count; i++) {
        struct object *column = object_create(server, KIND_COLUMN, NULL, aliases->items[i]);
        if (i < result->columns.count)
            result->columns.items[i] = column;
        else
            objects_add(server, &result->columns, column);
    }
}

static void apply_query(struct server *server, const struct level *outer, const struct query *query,
                        struct result *result);

/* The relation that a subquery or a WITH query stands for. */
static struct object *derive(struct server *server, const struct level *level,
                             const struct query *query, const struct names *aliases)
{
    struct result result = {0};
    apply_query(server, level, query, &result);
    apply_aliases(server, &result, aliases);
    return as_relation(server, &result);
}

static struct object *relation_of_range(struct server *server, const struct level *level,
                                        const struct range *from)
{
    if (from->subquery != NULL)
        return derive(server, level, from->subquery, &from->column_aliases);
    if (from->relation.name.text == NULL)
        return NULL;
    const bool may_be_hidden = from->relation.schema.text == NULL && !from->is_target;
    const struct object *with =
        may_be_hidden ? find_in_levels(server, level, KIND_WITH_QUERY, from->relation.name) : NULL;
    struct object *relation =
        with != NULL ? with->stands_for : lookup_relation(server, from->relation);
    if (with == NULL)
        objects_add(server, level->used, relation);
    if (from->column_aliases.count == 0)
        return relation;
    struct result renamed = {0};
    add_all_columns(server, level, &renamed, relation);
    apply_aliases(server, &renamed, &from->column_aliases);
    return as_relation(server, &renamed);
}

/* Tables of one name from two schemas need no aliases. */
static void add_range(struct server *server, struct level *level, const struct range *from)
{
    struct object *relation = relation_of_range(server, level, from);
    const struct name name = from->alias.text != NULL ? from->alias : from->relation.name;
    const struct object *namesake =
        name.text != NULL && level->names != NULL
            ? namespace_find(server, KIND_ALIAS, level->names,
                             server_stored_name(server, name.text), NULL)
            : NULL;
    const bool is_nameless =
        name.text == NULL || (namesake != NULL && (from->alias.text == NULL ||
                                                   strcmp(namesake->spelling, name.text) == 0));
    struct object *range =
        is_nameless ? new_scratch(server) : enter_in_level(server, level, KIND_ALIAS, name);
    range->stands_for = relation;
    objects_add(server, &level->ranges, range);
}

static const struct object *relation_named(struct server *server, const struct level *level,
                                           struct name alias)
{
    const struct object *range = find_in_levels(server, level, KIND_ALIAS, alias);
    return range != NULL ? range->stands_for : NULL;
}

static bool use_column_of(struct server *server, const struct level *level,
                          const struct object *relation, struct name name)
{
    struct object *column = relation != NULL
                                ? namespace_find(server, KIND_COLUMN, relation,
                                                 server_stored_name(server, name.text), NULL)
                                : NULL;
    if (column != NULL) {
        report_reference(server, column, name);
        objects_add(server, level->used, column);
        return true;
    }
    const struct object *meant =
        relation != NULL ? near_names_find_already_cut(server, KIND_COLUMN, relation, name.text)
                         : NULL;
    if (meant != NULL) {
        report_miss(server, meant, name, EFFECT_ERROR, NULL);
        error_raise(server, error_undefined(KIND_COLUMN));
    }
    return meant != NULL;
}

static void use_column(struct server *server, const struct level *level,
                       const struct column_reference *column)
{
    if (column->range.text != NULL) {
        use_column_of(server, level, relation_named(server, level, column->range), column->name);
        return;
    }
    for (bool found = false; level != NULL && !found; level = level->outer)
        EACH_OBJECT (range, level->ranges)
            found |= use_column_of(server, level, range->stands_for, column->name);
}

static void add_output(struct server *server, const struct output_column *output,
                       struct result *result)
{
    struct object *column = object_create(server, KIND_COLUMN, NULL, output->name);
    column->is_local = !output->is_implicit;
    objects_add(server, &result->columns, column);
}

static void expand_star(struct server *server, const struct level *level, struct name alias,
                        struct result *result)
{
    if (alias.text != NULL) {
        add_all_columns(server, level, result, relation_named(server, level, alias));
        return;
    }
    EACH_OBJECT (range, level->ranges)
        add_all_columns(server, level, result, range->stands_for);
}

/* The actions that an expression may have. */
static void apply_in_level(struct server *server, const struct level *level, struct object *table,
                           const struct action *action)
{
    if (action->type == ACTION_COLUMN_REFERENCE) {
        use_column(server, level, &action->column_reference);
    } else if (action->type == ACTION_QUERY) {
        struct result result = {0};
        apply_query(server, level, &action->query, &result);
        if (result.columns.count > 1 && !action->query.has_unused_names)
            as_relation(server, &result);
    } else if (action->type == ACTION_USE) {
        objects_add(server, level->used, lookup_target(server, table, &action->use, TO_USE));
    }
}

/* A recursive one was entered before any was applied, so that it can find itself. */
static void add_with_query(struct server *server, struct level *level,
                           const struct with_query *with)
{
    struct object *relation = derive(server, level, with->query, &with->column_aliases);
    struct object *named = with->is_recursive
                               ? namespace_find(server, KIND_WITH_QUERY, level->names,
                                                server_stored_name(server, with->name.text), NULL)
                               : enter_in_level(server, level, KIND_WITH_QUERY, with->name);
    named->stands_for = relation;
}

static void use_constraint(struct server *server, const struct on_constraint *on)
{
    struct object *table = lookup_relation(server, on->table);
    lookup_member(server, table, (struct reference){KIND_CONSTRAINT, .path.name = on->constraint});
}

static void apply_step(struct server *server, struct level *level, const struct action *step,
                       struct result *result)
{
    if (step->type == ACTION_WITH_QUERY)
        add_with_query(server, level, &step->with_query);
    else if (step->type == ACTION_RANGE)
        add_range(server, level, &step->range);
    else if (step->type == ACTION_OUTPUT_COLUMN)
        add_output(server, &step->output_column, result);
    else if (step->type == ACTION_OUTPUT_STAR)
        expand_star(server, level, step->starred_range, result);
    else if (step->type == ACTION_ON_CONSTRAINT)
        use_constraint(server, &step->on_constraint);
    else if (step->type == ACTION_QUERY && step->query.gives_output)
        apply_query(server, level, &step->query, result);
    else
        apply_in_level(server, level, NULL, step);
}

static void apply_query(struct server *server, const struct level *outer, const struct query *query,
                        struct result *result)
{
    struct level level = {.outer = outer, .used = outer->used};
    result->has_unknown_columns |= query->has_unknown_columns;
    EACH_ACTION (step, query->steps)
        if (step->type == ACTION_WITH_QUERY && step->with_query.is_recursive)
            enter_in_level(server, &level, KIND_WITH_QUERY, step->with_query.name);
    EACH_ACTION (step, query->steps)
        apply_step(server, &level, step, result);
}

struct result query_run(struct server *server, const struct query *query,
                        const struct names *aliases)
{
    struct result result = {0};
    apply_query(server, &(struct level){.used = &result.used}, query, &result);
    apply_aliases(server, &result, aliases);
    return result;
}

/* A name that nobody wrote may be one that is not followed exactly, as after JOIN ... USING. */
void query_store_result(struct server *server, struct object *relation, const struct result *result)
{
    CHANGE(server, relation->has_unknown_columns, result->has_unknown_columns);
    EACH_OBJECT (column, result->columns) {
        column->owner = relation;
        if (column->is_local)
            object_declare(server, column);
        struct object *rival = namespace_rival(server, column);
        const bool is_kept = rival != NULL && rival->created_in != server->statement.number;
        if (is_kept)
            report_reference(server, rival, (struct name){column->spelling, column->place.line});
        else if (rival == NULL || (column->is_local && rival->is_local) ||
                 strcmp(rival->spelling, column->spelling) != 0)
            namespace_enter(server, column, RAISE_ERROR);
    }
    if (kinds[relation->kind].base != KIND_VIEW)
        return;
    dependency_remove(server, relation, USES, NULL);
    EACH_OBJECT (used, result->used)
        if (used != NULL && !used->is_scratch)
            dependency_add(server, relation, USES, used);
}

void apply_use(struct server *server, struct object *table, struct object *user,
               const struct action *action)
{
    struct objects used = {0};
    struct object range = {.stands_for = table};
    struct object *ranges = &range;
    apply_in_level(server, &(struct level){.ranges = {&ranges, 1}, .used = &used}, table, action);
    EACH_OBJECT (object, used) {
        if (user == NULL || object == NULL || object->is_scratch || object->owner == user ||
            object == table)
            continue;
        /* Of a column's default only the default would go. Only a generated column uses others. */
        const bool is_generated =
            object->kind == KIND_COLUMN && user->created_in == server->statement.number;
        const bool is_type = action->type == ACTION_USE && action->use.kind == KIND_TYPE;
        if (user->kind == KIND_COLUMN && !is_type && !is_generated)
            continue;
        const bool goes_with_it = user->kind == KIND_STATISTICS && object->kind != KIND_FUNCTION;
        dependency_add(server, user, goes_with_it ? PART_OF : USES, object);
    }
}

void apply_uses(struct server *server, struct object *table, struct object *user,
                struct actions uses)
{
    EACH_ACTION (action, uses)
        apply_use(server, table, user, action);
}
