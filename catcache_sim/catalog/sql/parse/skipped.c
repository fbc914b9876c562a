#include "catalog/sql/parse/skipped.h"

#include "catalog/sql/migrations/file_names.h"
#include "catalog/sql/parse/parser.h"

#include <unistd.h>

/* Such a file need not be valid text, so it is never refused for its bytes. The caller frees them.
 */
static char *read_leniently(const char *path, const char *encoding)
{
    struct source source = source_from_file(path);
    char *text = NULL;
    size_t length = 0;
    size_t capacity = 0;
    for (size_t more = 1; more > 0 && length < MOST_STATEMENT_BYTES; length += more) {
        text = grow_array(text, &capacity, length + BUFSIZ + 1, 1);
        more = source.read(&source, text + length, BUFSIZ);
    }
    source.close(&source);
    text[length] = '\0';
    const bool is_utf16 = starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff");
    if (encoding == NULL && !is_utf16) {
        char *mended = must_have(strdup(as_utf8(text)));
        free(text);
        return mended;
    }
    free(text);
    source = source_from_file(path);
    source.encoding = encoding;
    return must_have(strdup(read_whole_text(source)));
}

static void blank_down_halves(char *text)
{
    const struct tool *tool = NULL;
    enum half half = NO_HALF;
    for (char *line = text; *line != '\0';) {
        const size_t length = strcspn(line, "\r\n");
        const char ending = line[length];
        line[length] = '\0';
        const enum half started = migrations_half_started_by(line, &tool);
        half = started != NO_HALF ? started : half;
        if (half == DOWN_HALF)
            memset(line, ' ', length);
        line[length] = ending;
        line += length + (ending != '\0');
    }
}

static bool is_in_other_dialect(struct history *history, struct place place, const char *sql)
{
    if (dialect_of_unparsed(sql) == NULL)
        return false;
    const struct prepared prepared = prepare_statement(history, place, sql);
    struct tree tree = prepared.fault == NULL ? grammar_parse_sql(prepared.text) : (struct tree){0};
    const bool parses = tree.root != NULL;
    region_free(&tree.memory);
    free(prepared.text);
    return !parses;
}

void skipped_search(struct parse_context *context, const struct skipped_file *skipped)
{
    if (!skipped->may_run || access(skipped->path, R_OK) != 0)
        return;
    struct history *history = &context->history;
    const struct place place = {as_utf8(skipped->path), 1};
    const bool is_sql = file_name_is_sql(skipped->path);
    char *text =
        read_leniently(skipped->path, is_sql ? context->includes.settings->encoding : NULL);
    blank_down_halves(text);
    if (!is_sql)
        identifiers_collect(context, place, text, IN_SKIPPED_TEXT);
    else if (!is_in_other_dialect(history, place, text))
        identifiers_collect(context, place, text,
                            skipped->has_version ? IN_SKIPPED_MIGRATION : IN_SKIPPED_SQL);
    free(text);
}
