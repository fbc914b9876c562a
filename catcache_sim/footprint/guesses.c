/* Fills in what a catalog file does not say with typical values, and notes each assumption. */
#include "footprint/inventory.h"

/* Typical values, for catalogs that lack the figure. The report says where one was used. */
enum {
    COLUMNS_PER_DEFAULT = 5,
    CONSTANT_TEXT = 200, /* the tree of a constant, as text */
    NEXTVAL_TEXT = 500,
    /* Fitted to a view that selects columns from one table. A column has five nodes and names. */
    PLAIN_VIEW_TREE = 1500,
    PLAIN_VIEW_COLUMN = 240
};

static void assume(struct inventory *inventory, size_t count, const char *what)
{
    if (count > 0)
        words_add(&inventory->assumptions, text_of("%s (%s).", what, grouped_text(count)));
}

static void guess_columns(struct inventory *inventory)
{
    for (size_t i = 0; i < inventory->relation_count; i++)
        inventory->relations[i].columns =
            typical_columns(ASSUMED_COLUMNS + inventory->relations[i].dropped_columns);
    inventory->attribute_rows += inventory->relation_count * ASSUMED_COLUMNS;
    assume(inventory, inventory->relation_count,
           text_of("No columns are listed, so each table or view has %d", ASSUMED_COLUMNS));
}

static void guess_definitions(struct inventory *inventory, struct guesses *guessed)
{
    size_t tables = 0;
    for (size_t i = 0; i < inventory->relation_count; i++) {
        struct relation *relation = &inventory->relations[i];
        if (kinds[relation->kind].base == KIND_TABLE && !relation->knows_defaults) {
            relation->text_chunk_bytes +=
                relation->columns.count * chunk_size(CONSTANT_TEXT) / COLUMNS_PER_DEFAULT;
            tables++;
        }
        if (kinds[relation->kind].base == KIND_VIEW && !relation->knows_tree) {
            relation->rules.bytes +=
                PLAIN_VIEW_TREE + relation->columns.count * (size_t)PLAIN_VIEW_COLUMN;
            guessed->trees++;
        }
    }
    if (tables > 0)
        inventory->unplaced_chunk_bytes = inventory->sequences * chunk_size(NEXTVAL_TEXT);
    guessed->definitions += tables;
}

void inventory_complete(struct inventory *inventory, struct guesses *guessed)
{
    if (inventory->listed[KIND_COLUMN].count == 0)
        guess_columns(inventory);
    guess_definitions(inventory, guessed);
    if (inventory->index_count == 0)
        assume(inventory, inventory->tables, "No indexes are listed, so the tables have none");
    assume(inventory, guessed->statistics,
           "Without \"statistics_bytes\", no table is analysed. The total is then too low, by "
           "about 1 KiB for each column of one that is; the growth is not");
    assume(inventory, guessed->hidden_statistics,
           "Statistics that the exporting user could not see take 1 KiB a column, which may be too "
           "high for small tables and too low for large ones");
    assume(inventory, guessed->dropped_columns,
           "Without \"dropped_columns\", no table has any. Each takes as much room as a live "
           "column, so total and growth may be too low");
    assume(inventory, guessed->trees,
           "Without \"tree_bytes\", each view reads one table, and each rule or policy is short. "
           "The total is too low for others");
    assume(inventory, guessed->definitions,
           "Without \"definition_bytes\", one column in five has a default, and checks and "
           "functions are of a usual length. The total may be off either way");
    assume(inventory, guessed->index_methods,
           "Without \"support_functions\", each index is a B-tree on plain columns. The total is "
           "too low for others");
    assume(inventory, guessed->toast,
           "Without a \"toast\" column, each table has a TOAST table, so the size on disk may be "
           "too high");
    assume(inventory, guessed->extra_bytes,
           "Without an \"extra_bytes\" column, no table has privileges, options or a partition "
           "bound; at 256, each that has them takes 1 KiB more in a backend");
    assume(inventory, guessed->index_columns,
           "An index without a \"columns\" value has one column");
    assume(inventory, guessed->constraint_kinds,
           "A constraint without a \"subkind\" has no index or trigger");
    assume(inventory, guessed->parents, "A column's parent that is not listed is a table");
}
