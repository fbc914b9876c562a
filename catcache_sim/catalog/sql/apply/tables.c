#include "catalog/sql/apply/statements.h"

#include "catalog/sql/apply/names.h"

enum {
    MOST_GENERATIONS = 100
};

/* Fails for a circle, and for a tree so tall that walking it would overflow the stack. */
static bool make_taller(struct server *server, struct object *table, uint32_t height,
                        const struct object *child)
{
    if (table == child || height > MOST_GENERATIONS)
        return false;
    if (table->height >= height)
        return true;
    CHANGE(server, table->height, height);
    for (enum dependency how = PARTITION_OF; how <= INHERITS_FROM; how++)
        EACH_OBJECT (parent, dependencies_of(server, table, how))
            if (!make_taller(server, parent, height + 1, child))
                return false;
    return true;
}

bool inherit(struct server *server, struct object *parent, struct object *child,
             enum dependency how)
{
    if (parent->is_assumed && how == PARTITION_OF)
        CHANGE(server, parent->kind, KIND_PARTITIONED_TABLE);
    const bool is_table =
        kinds[parent->kind].base == KIND_TABLE && kinds[child->kind].base == KIND_TABLE;
    const bool fits = (parent->kind == KIND_PARTITIONED_TABLE) == (how == PARTITION_OF) &&
                      dependencies_of(server, child, PARTITION_OF).count == 0;
    if (!is_table || !fits || !make_taller(server, parent, child->height + 1, child)) {
        raise_error(server, &wrong_object_type);
        return false;
    }
    depend(server, child, how, parent);
    if (is_uncertain(server, parent) || parent->has_unknown_columns)
        CHANGE(server, child->has_unknown_columns, true);
    EACH_OBJECT (member, dependents_of(server, parent, MEMBER_OF)) {
        if (!is_inheritable(member))
            continue;
        inherit_member(server, child, member, false);
        struct object *own = how == PARTITION_OF
                                 ? find_stored(server, member->kind, child, member->stored, NULL)
                                 : NULL;
        if (own != NULL)
            CHANGE(server, own->is_local, false);
    }
    return true;
}

static void adopt(struct server *server, struct object *parent, struct object *child,
                  enum dependency how)
{
    if (inherit(server, parent, child, how) && how == PARTITION_OF)
        clone_keys(server, parent, child);
}

static void disown(struct server *server, struct object *parent, struct object *child,
                   enum dependency how)
{
    if (!cease_depending(server, child, how, parent)) {
        if (!is_uncertain(server, child) && child->original == NULL)
            raise_error(server, undefined_condition(KIND_TABLE));
        return;
    }
    EACH_OBJECT (member, dependents_of(server, parent, MEMBER_OF)) {
        struct object *own = is_inheritable(member)
                                 ? find_stored(server, member->kind, child, member->stored, NULL)
                                 : NULL;
        if (own == NULL || own->parents == 0)
            continue;
        CHANGE(server, own->parents, own->parents - 1);
        CHANGE(server, own->is_local, own->is_local || own->parents == 0);
    }
    if (how == PARTITION_OF)
        release_keys(server, child);
}

static void attach(struct server *server, struct object *parent, const struct action *action)
{
    struct object *child = resolve_relation(server, action->path);
    const bool are_indexes = (parent->kind == KIND_INDEX || parent->is_assumed) &&
                             (child->kind == KIND_INDEX || child->is_assumed) &&
                             (parent->kind == KIND_INDEX || child->kind == KIND_INDEX);
    if (!are_indexes)
        adopt(server, parent, child, PARTITION_OF);
    else if (!make_taller(server, parent, child->height + 1, child))
        raise_error(server, &wrong_object_type);
    else {
        CHANGE(server, parent->kind, KIND_INDEX);
        CHANGE(server, child->kind, KIND_INDEX);
        depend(server, child, PARTITION_OF, parent);
    }
}

static struct object *new_sequence(struct server *server, const struct object *table,
                                   const char *column, struct name given)
{
    if (given.text != NULL) {
        struct object *sequence = new_object(server, KIND_SEQUENCE, table->owner, given);
        declare_object(server, sequence);
        return sequence;
    }
    struct object *sequence = allocate_object(server, KIND_SEQUENCE, table->owner);
    make_up_name(server, sequence, (struct recipe){table, column, "seq", .avoids_relations = true});
    return sequence;
}

static struct object *sequence_for(struct server *server, const struct object *table,
                                   const struct action *action)
{
    struct object *sequence = new_sequence(
        server, table, stored_name(server, action->other.name.text), action->path.name);
    if (sequence->is_made_up)
        sequence->place.line = action->other.name.line;
    sequence->is_identity = action->is_identity;
    return sequence;
}

static void copy_columns(struct server *server, struct object *table, const struct object *source,
                         const struct action *like)
{
    table->has_unknown_columns =
        table->has_unknown_columns || source->has_unknown_columns || is_uncertain(server, source);
    EACH_OBJECT (column, members_of(server, source, KIND_COLUMN)) {
        inherit_member(server, table, column, true);
        EACH_OBJECT (part, dependents_of(server, column, PART_OF)) {
            if (!part->is_identity || (like->shape & LIKE_IDENTITY) == 0)
                continue;
            struct object *sequence = enter(
                server, new_sequence(server, table, column->stored, (struct name){0}), RAISE_ERROR);
            sequence->is_identity = true;
            depend(server, sequence, PART_OF,
                   find_stored(server, KIND_COLUMN, table, column->stored, NULL));
        }
    }
}

static void copy_constraints(struct server *server, struct object *table,
                             const struct object *source, const struct action *like)
{
    EACH_OBJECT (check, members_of(server, source, KIND_CONSTRAINT))
        if ((like->shape & LIKE_CONSTRAINTS) != 0 && check->kind == KIND_CHECK)
            inherit_member(server, table, check, true);
    EACH_OBJECT (index, members_of(server, source, KIND_INDEX))
        if ((like->shape & LIKE_INDEXES) != 0)
            copy_index(server, table, index);
}

static void own_sequence(struct server *server, struct object *sequence,
                         const struct action *action)
{
    cease_depending(server, sequence, PART_OF, NULL);
    if (action->path.name.text != NULL)
        depend(server, sequence, PART_OF,
               resolve_column(server, resolve_relation(server, action->path), action->other.name));
}

static void drop_identity(struct server *server, struct object *table, const struct action *action)
{
    EACH_OBJECT (part,
                 dependents_of(server, resolve_column(server, table, action->path.name), PART_OF))
        if (part->is_identity)
            remove_name(server, part);
}

static void set_type(struct server *server, struct object *table, const struct action *action)
{
    struct object *column = resolve_column(server, table, action->path.name);
    cease_depending(server, column, USES, NULL);
    apply_uses(server, table, column, action->children);
    EACH_OBJECT (heir, heirs_of(server, table))
        set_type(server, heir, action);
}

/* The order in which the server takes a statement's parts, whatever order they were written in. */
enum pass {
    PASS_DROPS,
    PASS_PARENTS,
    PASS_COLUMNS,
    PASS_SEQUENCES,
    PASS_NEW_CHECKS,
    PASS_PRIMARY_KEY,
    PASS_INDEXES,
    PASS_LIKE,
    PASS_CONSTRAINTS,
    PASS_OTHERS,
    PASS_COUNT
};

struct work {
    struct object *table;
    bool is_new, recurses;
    struct objects sequences; /* named before any of them exists */
    size_t sequences_owned;
    struct objects parents, likes; /* found before the table exists, which might hide them */
    size_t parents_used, likes_used;
};

static enum pass pass_of(const struct action *action, bool is_new)
{
    switch (action->type) {
    case ACTION_DROP:
    case ACTION_DROP_IDENTITY:
        return PASS_DROPS;
    case ACTION_INHERIT:
    case ACTION_PARTITION_OF:
        return is_new ? PASS_PARENTS : PASS_OTHERS;
    case ACTION_ADD_COLUMN:
    case ACTION_LIKE:
    case ACTION_QUERY:
        return PASS_COLUMNS;
    case ACTION_ADD_SEQUENCE:
        return PASS_SEQUENCES;
    case ACTION_ADD_CHECK:
        return is_new ? PASS_NEW_CHECKS : PASS_CONSTRAINTS;
    case ACTION_ADD_INDEX:
        return is_new && action->kind == KIND_PRIMARY_KEY ? PASS_PRIMARY_KEY : PASS_INDEXES;
    case ACTION_ADD_FOREIGN_KEY:
        return PASS_CONSTRAINTS;
    default:
        return PASS_OTHERS;
    }
}

/* ADD COLUMN IF NOT EXISTS skips the column's constraints with it. */
static bool was_skipped(struct server *server, const struct work *work, const struct action *action)
{
    if (action->of_column == NULL || work->is_new)
        return false;
    const struct object *column =
        find_stored(server, KIND_COLUMN, work->table, stored_name(server, action->of_column), NULL);
    return column == NULL || column->created_in != server->statement;
}

static void add_sequence(struct server *server, struct work *work, const struct action *action)
{
    struct object *sequence =
        work->is_new ? work->sequences.items[work->sequences_owned++]
                     : enter(server, sequence_for(server, work->table, action), RAISE_ERROR);
    depend(server, sequence, PART_OF, resolve_column(server, work->table, action->other.name));
}

static void apply_part(struct server *server, struct work *work, const struct action *action)
{
    struct object *table = work->table;
    switch (action->type) {
    case ACTION_ADD_COLUMN:
        add_column(server, table, action, work->is_new);
        break;
    case ACTION_ADD_SEQUENCE:
        add_sequence(server, work, action);
        break;
    case ACTION_ADD_CHECK:
        add_check(server, table, action, work->recurses);
        break;
    case ACTION_ADD_INDEX:
        add_index(server, table, action, work->recurses);
        break;
    case ACTION_ADD_FOREIGN_KEY:
        add_foreign_key(server, table, action);
        break;
    case ACTION_ADD_MEMBER:
        add_member(server, table, action);
        break;
    case ACTION_LIKE:
        if (work->likes_used < work->likes.count)
            copy_columns(server, table, work->likes.items[work->likes_used++], action);
        break;
    case ACTION_INHERIT:
    case ACTION_PARTITION_OF:
        adopt(server,
              work->is_new ? work->parents.items[work->parents_used++]
                           : resolve_relation(server, action->path),
              table, action->type == ACTION_INHERIT ? INHERITS_FROM : PARTITION_OF);
        break;
    case ACTION_NO_INHERIT:
        disown(server, resolve_relation(server, action->path), table, INHERITS_FROM);
        break;
    case ACTION_ATTACH:
        attach(server, table, action);
        break;
    case ACTION_DETACH:
        disown(server, table, resolve_relation(server, action->path), PARTITION_OF);
        break;
    case ACTION_OWNED_BY:
        own_sequence(server, table, action);
        break;
    case ACTION_DROP_IDENTITY:
        drop_identity(server, table, action);
        break;
    case ACTION_SET_TYPE:
        set_type(server, table, action);
        break;
    case ACTION_DROP:
        drop_objects(server, table, action, work->recurses);
        break;
    case ACTION_RENAME:
        rename_object(server, table, action);
        break;
    default:
        apply_use(server, table, work->is_new ? table : NULL, action);
        break;
    }
}

static void apply_parts(struct server *server, struct work *work, const struct action *whole)
{
    unsigned passes = 0;
    EACH_ACTION (action, whole->children)
        passes |= 1U << pass_of(action, work->is_new) |
                  (action->type == ACTION_LIKE ? 1U << PASS_LIKE : 0);
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        work->likes_used = 0;
        EACH_ACTION (action, (passes >> pass & 1) != 0 ? whole->children : NULL) {
            if (pass == PASS_LIKE && action->type == ACTION_LIKE)
                copy_constraints(server, work->table, work->likes.items[work->likes_used++],
                                 action);
            else if (pass == pass_of(action, work->is_new) && !was_skipped(server, work, action))
                apply_part(server, work, action);
        }
    }
}

void add_parts(struct server *server, struct object *object, const struct action *action)
{
    apply_parts(server, &(struct work){.table = object, .is_new = true, .recurses = true}, action);
}

static bool is_made_by_query(const struct action *action)
{
    return action->children != NULL && action->children->type == ACTION_QUERY;
}

static bool is_skipped(struct server *server, const struct object *relation,
                       const struct action *action)
{
    const struct object *rival =
        action->on_conflict == IF_NOT_EXISTS ? rival_of(server, relation) : NULL;
    return rival != NULL && !rival->is_assumed && (kinds[rival->kind].indexes & IN_PG_CLASS) != 0;
}

/* The query runs first, so that it cannot find the relation that it makes. */
static void create_from_query(struct server *server, struct object *relation,
                              const struct action *action)
{
    const struct result result = is_skipped(server, relation, action)
                                     ? (struct result){0}
                                     : run_query(server, action->children, &action->columns);
    EACH_OBJECT (used, result.used) /* a view of something temporary is temporary */
        if (relation->kind == KIND_VIEW && used != NULL &&
            used->owner == server->temporary_schema && !used->is_assumed)
            relation->owner = server->temporary_schema;
    struct object *entered = enter(server, relation, action->on_conflict);
    if (entered == relation || action->on_conflict == OR_REPLACE)
        store_result(server, entered, &result);
}

static void look_ahead(struct server *server, struct work *work, const struct action *action)
{
    EACH_ACTION (part, action->children) {
        if (part->type == ACTION_ADD_SEQUENCE)
            add_to(server, &work->sequences, sequence_for(server, work->table, part));
        else if (part->type == ACTION_LIKE)
            add_to(server, &work->likes, resolve_relation(server, part->path));
        else if (part->type == ACTION_INHERIT || part->type == ACTION_PARTITION_OF)
            add_to(server, &work->parents, resolve_relation(server, part->path));
    }
}

/* The server looks at the columns before it tries the table's name, which a handler can tell. */
static bool fill_new_table(struct server *server, struct work *work, const struct action *action)
{
    const struct condition *earlier = server->error;
    if (enter(server, work->table, action->on_conflict) != work->table)
        return false;
    EACH_OBJECT (sequence, work->sequences)
        enter(server, sequence, RAISE_ERROR);
    const struct condition *of_name = server->error;
    server->error = earlier;
    apply_parts(server, work, action);
    if (of_name != NULL && server->error != duplicate_condition(KIND_COLUMN))
        server->error = of_name;
    return true;
}

void create_relation(struct server *server, const struct action *action)
{
    struct object *table =
        new_object(server, action->kind, owner_for_new(server, action), action->path.name);
    declare_object(server, table);
    table->has_unknown_columns = action->has_unknown_columns;
    table->is_qualified = action->path.schema.text != NULL;
    struct work work = {.table = table, .is_new = true, .recurses = true};
    if (is_made_by_query(action)) {
        create_from_query(server, table, action);
    } else {
        if (!is_skipped(server, table, action))
            look_ahead(server, &work, action);
        if (!fill_new_table(server, &work, action))
            return;
    }
    if (action->ends_at_commit)
        depend(server, table, PART_OF, server->ending);
}

void alter_object(struct server *server, const struct action *action)
{
    struct object *table = resolve_target(server, NULL, action, false);
    if (table != NULL)
        apply_parts(server, &(struct work){.table = table, .recurses = !action->is_only}, action);
}
