/* Bytes seldom make SQL that parses, so here they choose statements over a few names that meet. */
#include "support/fuzz.h"

#include "catalog/sql/apply/apply.h"
#include "catalog/sql/parse/script.h"

/* Each ? takes a name. */
static const char *const statements[] = {
    "create table ? (? int primary key, ? serial)",
    "create table ? (? int) partition by list (?)",
    "create table ? partition of ? default",
    "create table ? (like ? including all) inherits (?)",
    "create temp table ? () on commit drop",
    "create or replace view ? as select *, ? from ?",
    "create unique index ? on ? (?)",
    "create index on only ? (?)",
    "create type ? as (? ?)",
    "create or replace function ?(?) returns ? return null",
    "create schema ?",
    "set search_path = ?, public",
    "create trigger ? after insert on ? for each row execute function ?()",
    "create statistics ? on ?, ? from ?",
    "alter table ? attach partition ? default",
    "alter index ? attach partition ?",
    "alter table ? detach partition ?",
    "alter table ? inherit ?",
    "alter table ? no inherit ?",
    "alter table ? add ? int generated always as (?) stored",
    "alter table ? add foreign key (?) references ?",
    "alter table ? add constraint ? check (? > 0)",
    "alter table ? add constraint ? unique using index ?",
    "alter table ? alter ? type ?",
    "alter table ? rename to ?",
    "alter table ? rename ? to ?",
    "alter table ? rename constraint ? to ?",
    "alter table ? set schema ?",
    "alter sequence ? owned by ?.?",
    "alter table ? drop ? cascade",
    "alter table ? drop constraint if exists ?",
    "drop table if exists ? cascade",
    "drop index ?",
    "drop type ? cascade",
    "drop schema ? cascade",
    "drop function ?",
    "begin",
    "commit",
    "rollback",
    "savepoint ?",
    "rollback to ?",
    "prepare ? as select",
    "discard all",
    "call ?()",
    "do $$ begin if x then drop table ?; else create table ? (); end if; end $$",
    "do $$ begin create table ? (); exception when others then drop table ?; end $$"};

static const char *const names[] = {
    "a", "b", "c", "_a", "a_pkey", "a_b_idx", "fifteen_bytes_of_a", "fifteen_bytes_of_b"};

static struct encoding *encoding;

static void read_and_apply(void *source)
{
    static struct parse_context parsed;
    struct lines *lines = lines_open(*(struct source *)source);
    parse_context_init(&parsed, NULL);
    parsed.functions.has_builtin = true;
    script_read(&parsed, lines, (struct script_options){0});
    lines_close(lines);

    const struct run_request request = {
        .history = &parsed.history, .namedatalen = 16, .encoding = encoding};
    struct remarks failures;
    const struct dataset catalog = server_final_catalog(&request, &failures);
    for (size_t i = 0; i < catalog.count; i++)
        require(strlen(dataset_string(&catalog, catalog_objects(&catalog)[i].name)) < 16);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum {
        MOST_BYTES = 80
    };
    char sql[MOST_BYTES * 80];
    char *end = sql;
    for (size_t at = 0; at + 2 < size && at < MOST_BYTES; at += 3) {
        unsigned choices = data[at + 1] | (unsigned)data[at + 2] << 8;
        for (const char *letter = statements[data[at] % LENGTH_OF(statements)]; *letter != '\0';
             letter++) {
            if (*letter != '?') {
                *end++ = *letter;
                continue;
            }
            end = stpcpy(end, names[choices % LENGTH_OF(names)]);
            choices /= LENGTH_OF(names);
        }
        end = stpcpy(end, ";\n");
    }
    if (encoding == NULL)
        encoding = encoding_named("UTF8", NULL);
    begin_run();
    struct source source = source_from_memory("f", sql, (size_t)(end - sql));
    require(failure_of(read_and_apply, &source) == NULL);
    end_run();
    return 0;
}
