/* Reads one name a line, with or without a header. */
#include "catalog/file/forms.h"

struct list {
    struct reader *reader;
    const char *title; /* of its one column, or NULL */
    struct header header;
    bool has_stored_names; /* rather than names as SQL writes them */
    size_t qualified, with_separator;
    uint32_t first_with_separator;
};

/* Also takes off the empty columns that a spreadsheet leaves. */
static char *trimmed_cell(char *line)
{
    line += strspn(line, " \t");
    size_t length = strlen(line);
    while (length > 0 && strchr(" \t,;", line[length - 1]) != NULL)
        line[--length] = '\0';
    return line;
}

static bool has_table_border(const char *line)
{
    const size_t length = strlen(line);
    return length > 2 && line[0] == '|' && line[length - 1] == '|' && strspn(line, "|") < length;
}

static char *trimmed(char *line)
{
    line = trimmed_cell(line);
    while (has_table_border(line)) {
        line[strlen(line) - 1] = '\0';
        line = trimmed_cell(line + 1);
    }
    return line;
}

static const char *without_quotes(const char *name)
{
    const size_t length = strlen(name);
    const bool is_quoted = length > 2 && length < 32 && name[0] == '"' && name[length - 1] == '"';
    return is_quoted ? text_of("%.*s", (int)length - 2, name + 1) : name;
}

static bool is_comment(const char *line)
{
    return strncmp(line, "# ", 2) == 0 || strncmp(line, "-- ", 3) == 0 ||
           strncmp(line, "sep=", 4) == 0 || strcmp(line, "#") == 0;
}

/* What is long enough to be cut is never taken for a title. */
static bool is_title(const char *line, bool has_gap_below)
{
    const char *space = strchr(line, ' ');
    const bool has_three_words = space != NULL && strchr(space + 1, ' ') != NULL;
    return strlen(line) < USUAL_LONGEST_NAME &&
           (has_three_words || (space != NULL && has_gap_below));
}

/* "name" is a likely name, so it heads the list only if no name stands above it. */
static void find_header(struct list *list)
{
    enum {
        MOST_TITLE_LINES = 3
    };
    struct reader *reader = list->reader;
    size_t titles = 0;
    size_t comments = 0;
    for (size_t at = 0; at < reader->opening_count && titles <= MOST_TITLE_LINES; at++) {
        const char *line = without_quotes(trimmed(reader->opening[at].text));
        const char *next = at + 1 < reader->opening_count ? reader->opening[at + 1].text : "x";
        const bool is_underlined = line_is_rule(next) && strlen(line) < USUAL_LONGEST_NAME / 2 &&
                                   reader->opening[at].text[0] == ' ';
        if (*line == '\0' || line_is_rule(line))
            continue;
        if (header_knows_word(line, !line_is_rule(next)) || is_underlined) {
            list->title = text_of("%s", line);
            list->header = header_of(&list->title, 1);
            reader->reading->title_lines = titles + comments;
            reader->replayed = at + 1;
            return;
        }
        if (is_comment(line))
            comments++;
        else if (is_title(line, line_is_blank(next) || titles > 0))
            titles++;
        else
            return;
    }
}

/* Under a header a dot is part of the name, unless every name has one. */
static bool are_all_qualified(const struct reader *reader)
{
    for (size_t at = reader->replayed; at < reader->opening_count; at++) {
        const char *line = reader->opening[at].text;
        if (!line_is_blank(line) && !line_is_rule(line) && !line_is_footer(line) &&
            strchr(line, '.') == NULL)
            return false;
    }
    return true;
}

static void add_stored_name(struct list *list, char *name, uint32_t line)
{
    if (list->header.subject == KIND_TABLE && *name == '"') {
        reader_add_written_name(list->reader, name, line);
        return;
    }
    const size_t length = strlen(name);
    if (length > 2 && *name == '"' && strchr(name + 1, '"') == name + length - 1 &&
        !list->reader->reading->folds) {
        name[length - 1] = '\0';
        name++;
    }
    reader_add_row(list->reader, &list->header, &name, line);
}

static void read_line(struct list *list, const struct line *line)
{
    char *name = trimmed(line->text);
    if (*name == '\0' || line_is_rule(name) || line_is_footer(name))
        return;
    if (is_comment(name)) {
        list->reader->reading->comment_lines++;
        return;
    }
    if (list->title != NULL && strlen(name) <= strlen(list->title) + 2 &&
        strcmp(without_quotes(name), list->title) == 0)
        return;
    if (*name != '"' && strpbrk(name, ",;|\t") != NULL && list->with_separator++ == 0)
        list->first_with_separator = line->number;
    if (list->has_stored_names)
        add_stored_name(list, name, line->number);
    else
        list->qualified += reader_add_written_name(list->reader, name, line->number);
}

void reader_read_list(struct reader *reader)
{
    struct list list = {.reader = reader};
    find_header(&list);
    list.has_stored_names = header_has_names(&list.header) && !are_all_qualified(reader);
    for (struct line line; reader_next_line(reader, &line);)
        read_line(&list, &line);

    struct reading *reading = reader->reading;
    if (list.title != NULL)
        reading->form = text_of("a list of names under the header \"%s\"", list.title);
    if (list.qualified > 0)
        reading->form = text_of("%s, %s of them as schema.table or schema.table.column",
                                reading->form, grouped_text(list.qualified));
    if (list.with_separator > 0)
        words_add(&reading->doubts,
                  text_of("%s with a separator counted as one name each, from line %u",
                          counted_text(list.with_separator, "line"), list.first_with_separator));
}
