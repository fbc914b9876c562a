#include "catalog/sql/parse/shape.h"

/* pg_dump leaves these out for their own types, and some tools write them. */
#define DEFAULT_OPERATOR_CLASSES                                                                   \
    "array_ops bool_ops date_ops enum_ops int2_ops int4_ops int8_ops jsonb_ops numeric_ops "       \
    "text_ops timestamp_ops timestamptz_ops uuid_ops"

static uint32_t shape_of_text(const char *text, uint32_t seed)
{
    return text_hash(text, strlen(text), seed);
}

/* By its text, as 1 may come back as '1'::bigint. libpg_query 15 gives no integer below 1. */
static uint32_t shape_of_constant(json_t *constant, uint32_t seed)
{
    json_t *fields = node_fields(constant);
    const char *text = tree_string(constant);
    if (field(fields, "fval") != NULL)
        text = tree_string(field(field(fields, "fval"), "fval"));
    else if (field(fields, "boolval") != NULL)
        text = flag(field(fields, "boolval"), "boolval") ? "true" : "false";
    else if (field(fields, "ival") != NULL)
        return pair_hash(seed, (uint32_t)json_integer_value(field(field(fields, "ival"), "ival")));
    if (text == NULL)
        return seed; /* a null, as CASE gets for its ELSE */
    char *end;
    const long number = strtol(text, &end, 10);
    if (end == text || *end != '\0')
        return shape_of_text(text, seed);
    return pair_hash(seed, number > 0 ? (uint32_t)number : 0);
}

/* IN comes back as = ANY, and LIKE as ~~. The name of the operator tells those apart. */
static bool is_mere_form(const char *key, json_t *value)
{
    if (strcmp(key, "kind") == 0)
        return is_named(tree_string(value),
                        "aexpr_op aexpr_op_any aexpr_op_all aexpr_in aexpr_like aexpr_ilike");
    return is_named(key, "location funcformat");
}

uint32_t shape_of_tree(const struct translator *translator, json_t *tree, uint32_t seed)
{
    if (json_is_string(tree)) {
        const char *text = json_string_value(tree);
        return shape_of_text(
            *text == STAND_IN_MARK ? tree_name_of_text(translator, text).text : text, seed);
    }
    if (field(tree, "A_Const") != NULL)
        return shape_of_constant(tree, seed);
    if (field(tree, "TypeCast") != NULL)
        return shape_of_tree(translator, field(node_fields(tree), "arg"), seed);
    if (json_is_integer(tree) || json_is_true(tree))
        return pair_hash(seed, (uint32_t)json_integer_value(tree));
    for (size_t i = 0; i < json_array_size(tree); i++)
        seed = shape_of_tree(translator, json_array_get(tree, i), seed + (uint32_t)i);
    const char *key;
    json_t *value;
    json_object_foreach (tree, key, value) {
        const bool may_be_qualified = is_named(key, "funcname fields collname");
        if (!is_mere_form(key, value))
            seed = shape_of_tree(translator, may_be_qualified ? last_of(value) : value, seed);
    }
    return seed;
}

uint32_t shape_of_index_element(const struct translator *translator, json_t *fields, uint32_t seed)
{
    json_t *expression = field(fields, "expr");
    if (field(expression, "ColumnRef") == NULL)
        seed = shape_of_tree(translator, expression, seed);
    /* The outermost cast gives the column its type, so a dump adds none. */
    json_t *type = field(field(field(expression, "TypeCast"), "typeName"), "names");
    seed = shape_of_tree(translator, last_of(type), seed);
    json_t *operator_class = last_of(field(fields, "opclass"));
    if (!is_named(tree_string(operator_class), DEFAULT_OPERATOR_CLASSES))
        seed = shape_of_tree(translator, operator_class, seed);
    json_t *collation = last_of(field(fields, "collation"));
    if (!is_named(tree_string(collation), "default"))
        seed = shape_of_tree(translator, collation, seed);
    return pair_hash(seed, 0); /* so that it matters which column has them */
}

uint32_t shape_of_sort_order(json_t *fields, uint32_t seed)
{
    const bool descends = tree_field_is(fields, "ordering", "SORTBY_DESC");
    const bool has_nulls_first =
        descends ? !tree_field_is(fields, "nulls_ordering", "SORTBY_NULLS_LAST")
                 : tree_field_is(fields, "nulls_ordering", "SORTBY_NULLS_FIRST");
    return pair_hash(seed, descends + 2U * has_nulls_first);
}
