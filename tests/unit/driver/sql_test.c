/* The SQL reader and the model of a server. The names and errors are those of PostgreSQL 15. */
#include "refusal.h"

#include "catalog/sql/apply/apply.h"
#include "catalog/sql/migrations/migrations.h"
#include "catalog/sql/parse/lexer.h"
#include "catalog/sql/parse/script.h"

#define LONG "greenhouse_irrigation_controller_calibration_history_archive_by" /* 63 bytes */

static const char *const tokens[][2] = {
    {"a$1 b", "a$1"},
    {"'it''s' x", "'it''s'"},
    {"'a\\' x'", "'a\\'"},
    {"E'a\\' x' y", "E'a\\' x'"},
    {"U&\"a\"\"b\" x", "U&\"a\"\"b\""},
    {"$a$ $$ $b$ $a$ x", "$a$ $$ $b$ $a$"},
    {"$1$ x", "$"},
    {"/* a /* b */ c */ d */", "/* a /* b */ c */"},
    {"-- a\nb", "-- a"},
    {"жук;", "жук"},
};

REPEATED_TEST(a_token_ends_where_the_servers_does, LENGTH_OF(tokens))
{
    const struct token token = token_at(tokens[_i][0], 0);
    ck_assert(!token.is_open);
    ck_assert_str_eq(text_of("%.*s", (int)token.end, tokens[_i][0]), tokens[_i][1]);
}

static struct history *history;

static void read_source(void *source)
{
    struct lines *lines = lines_open(*(struct source *)source);
    struct parse_context *context = allocate_for_good(1, sizeof *context);
    parse_context_init(context, NULL);
    history = &context->history;
    script_read(context, lines, (struct script_options){0});
    lines_close(lines);
}

static void read_sql(const char *sql)
{
    struct source source = source_from_memory("f", sql, strlen(sql));
    read_source(&source);
}

static const struct {
    const char *sql;
    size_t statements, unread;
} scripts[] = {
    {"select ';'; select \";\"; select $$;$$; /* ; */ -- ;\n", 3, 0},
    {"create rule r as on insert to t do (select 1; select 2); select 3", 2, 0},
    {"create function f() returns int begin atomic select case 1 when 1 then 2 end; end; select 3",
     2, 0},
    {"copy t from stdin;\ncreate table x;\n\\.\nselect 1;", 2, 0},
    {"select 1 \\gset\nselect 2;", 2, 0},
    {"select 1;\n-- +goose Down\nselect 2;\n-- +goose Up\nselect 3;", 2, 0},
    {"create tabel t (); select 1;", 2, 1},
    {"\\i other.sql\n", 0, 1},
};

REPEATED_TEST(a_script_is_split_as_psql_splits_it, LENGTH_OF(scripts))
{
    read_sql(scripts[_i].sql);
    ck_assert_uint_eq(history->statements_read, scripts[_i].statements);
    ck_assert_uint_eq(history->unread.count, scripts[_i].unread);
}

TEST(a_name_is_folded_or_unquoted_and_kept_whole_with_its_line)
{
    read_sql("create table if not exists\n\"My\".\nU&\"" LONG "\\0436\" (Id int);");
    const struct action *action = history->statements[history->count - 1].actions.first;
    const struct create_relation *create = &action->create_relation;
    ck_assert(action->type == ACTION_CREATE_RELATION && create->on_conflict == IF_NOT_EXISTS);
    ck_assert_str_eq(create->path.schema.text, "My");
    ck_assert_str_eq(create->path.name.text, LONG "ж");
    ck_assert_uint_eq(create->path.name.line, 3);
    ck_assert_str_eq(create->parts.first->add_column.name.text, "id");
}

TEST(a_script_that_cannot_be_read_is_refused_with_its_line)
{
    require_refusal(read_source, "select 1;\nselect 'a;\n",
                    "f:2: the quote that opens here is never closed");
    require_refusal(read_source, "\n/* a", "f:2: the comment that opens here is never closed");
    require_refusal(read_source, "create table `t` (a int) engine=InnoDB;",
                    "f:1: this is SQL for MySQL");
}

static const char *const orders[][2] = {
    {"10_b.sql 9_a.sql 009_c.sql", "9_a.sql 009_c.sql 10_b.sql"},
    {"R__v.sql V1.10__c.sql V1.2__b.sql V1__a.sql U1__a.sql",
     "V1__a.sql V1.2__b.sql V1.10__c.sql R__v.sql"},
    {"V1__a.sql V3__c.sql B2__all.sql V2__b.sql", "B2__all.sql V3__c.sql"},
    {"2_b.up.sql 1_a.down.sql 1_a.up.sql", "1_a.up.sql 2_b.up.sql"},
    {"afterMigrate.sql V2.sql V1.sql beforeMigrate__a.sql",
     "beforeMigrate__a.sql V1.sql V2.sql afterMigrate.sql"},
    {"tables.sql 1_a.sql", ""},
};

REPEATED_TEST(migrations_run_in_their_tools_order, LENGTH_OF(orders))
{
    struct words paths = {0};
    words_add_split(&paths, orders[_i][0], " ");
    const struct migrations migrations = migrations_if_versioned(&paths);
    struct words ordered = {0};
    for (size_t i = 0; i < migrations.count; i++)
        words_add(&ordered, migrations.items[i].path);
    ck_assert_str_eq(words_join(&ordered, " "), orders[_i][1]);
}

static int compare_words(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* The relations and constraints that are left, in order, and then the errors. */
static const char *result_of(const char *sql, uint32_t namedatalen)
{
    read_sql(sql);
    const struct run_request request = {
        .history = history, .namedatalen = namedatalen, .encoding = encoding_named("UTF8", NULL)};
    struct remarks failures;
    struct dataset catalog = server_final_catalog(&request, &failures);
    struct words words = {0};
    for (size_t i = 0; i < catalog.count; i++) {
        const struct catalog_object *object = &catalog_objects(&catalog)[i];
        const bool is_relation =
            kind_of(object)->scope == SCOPE_SCHEMA && is_in_index(object->kind, IN_PG_CLASS);
        if (is_relation || kind_of(object)->base == KIND_CONSTRAINT)
            words_add_once(&words, text_of("%s", dataset_string(&catalog, object->name)));
    }
    if (words.count > 0)
        qsort(words.items, words.count, sizeof *words.items, compare_words);
    for (size_t i = 0; i < failures.count; i++)
        words_add(&words, failures.items[i].text);
    dataset_free(&catalog);
    free(failures.items);
    return words_join(&words, " ");
}

TEST(the_size_decides_what_is_cut)
{
    const char *sql = "create table " LONG "a (); create table " LONG "b ();";
    ck_assert_str_eq(result_of(sql, 64), LONG " duplicate_table");
    ck_assert_str_eq(result_of(sql, 65), LONG "a " LONG "b");
}
