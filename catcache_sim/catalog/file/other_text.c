/* Refuses code, data and prose, which would otherwise read as a list of names that all fit. */
#include "catalog/file/forms.h"

#include <ctype.h>

static size_t count_words(const char *line)
{
    size_t words = 0;
    for (line += strspn(line, " "); *line != '\0'; line += strspn(line, " ")) {
        line += strcspn(line, " ");
        words++;
    }
    return words;
}

static bool is_yaml(const char *line)
{
    const size_t key = strcspn(line, ": ");
    const bool has_key =
        key > 0 && line[key] == ':' && (line[key + 1] == ' ' || line[key + 1] == '\0');
    return has_key || strncmp(line, "- ", 2) == 0 || strncmp(line, "* ", 2) == 0;
}

static bool is_markup(const char *line)
{
    return line[0] == '<' && (isalpha((unsigned char)line[1]) || strchr("?!/", line[1]) != NULL) &&
           line[strlen(line) - 1] == '>';
}

static bool is_code(const char *line)
{
    const char *bracket = strchr(line, '(');
    return strpbrk(line, "{}") != NULL || strstr(line, " = ") != NULL ||
           strstr(line, " \"") != NULL ||
           (bracket != NULL &&
            (bracket[1] == '\0' || (bracket > line && isalnum((unsigned char)bracket[-1])))) ||
           (*line == ')' && line_is_blank(line + 1));
}

static bool has_fields(const char *line)
{
    const char *last = line + strlen(line);
    while (last > line && strchr(" \t,;|", last[-1]) != NULL)
        last--;
    line += strspn(line, "| ");
    bool is_quoted = false;
    for (const char *at = line; at < last; at++) {
        is_quoted ^= *at == '"';
        if (!is_quoted && (strchr(",;|\t", *at) != NULL || strncmp(at, "  ", 2) == 0))
            return true;
    }
    return false;
}

static bool is_number(const char *line)
{
    return isdigit((unsigned char)line[strspn(line, "+-.")]) &&
           line_is_blank(line + strspn(line, "0123456789+-.:/ %"));
}

static bool is_prose(const char *line)
{
    return count_words(line) > 12 ||
           (count_words(line) > 3 && strchr(".!?", line[strlen(line) - 1]) != NULL);
}

static const struct {
    bool (*matches)(const char *line);
    const char *what;
} other_texts[] = {
    {is_markup, "XML or HTML"},
    {is_yaml, "YAML or a list with bullets"},
    {is_code, "program code"},
    {has_fields, "a table, but no header has a column such as \"name\" or \"table_name\""},
    {is_number, "numbers"},
    {is_prose, "prose"},
};

/* Such as "schema name", whose fields only spaces part. */
static bool is_spaced_header(const char *line)
{
    struct words words = {0};
    if (strlen(line) < USUAL_LONGEST_NAME && !header_knows_word(line, false))
        words_add_split(&words, line, " ");
    for (size_t i = 0; i < words.count; i++)
        if (!header_knows_word(words.items[i], false))
            return false;
    return words.count > 1;
}

static _Noreturn void refuse(struct reader *reader, uint32_t line, const char *what)
{
    lines_refuse(reader->lines, line,
                 "this looks like %s, and is no catalog. If each line is one name, put a "
                 "line \"name\" above them",
                 what);
}

void reader_refuse_other_text(struct reader *reader)
{
    size_t counts[LENGTH_OF(other_texts)] = {0};
    uint32_t firsts[LENGTH_OF(other_texts)] = {0};
    size_t with_text = 0;
    size_t suspect = 0;
    for (size_t at = 0; at < reader->opening_count; at++) {
        const struct line *whole = &reader->opening[at];
        const char *line = whole->text + strspn(whole->text, " \t");
        if (line_is_blank(line) || line_is_rule(line) || line_is_footer(line) || *line == '#' ||
            strncmp(line, "-- ", 3) == 0)
            continue;
        if (with_text++ == 0 && header_knows_word(line, true))
            return;
        if (with_text == 1 && is_spaced_header(line))
            refuse(reader, whole->number, "a table with nothing but spaces between its fields");
        if (*line == '[' && (line[1] == '"' || line_is_blank(line + 1)))
            refuse(reader, whole->number, "JSON with other text above it");
        for (size_t i = 0; i < LENGTH_OF(other_texts); i++) {
            if (other_texts[i].matches(line)) {
                firsts[i] = counts[i]++ == 0 ? whole->number : firsts[i];
                suspect++;
                break;
            }
        }
    }
    size_t likeliest = 0;
    for (size_t i = 1; i < LENGTH_OF(other_texts); i++)
        if (counts[i] > counts[likeliest])
            likeliest = i;
    if (3 * suspect > with_text)
        refuse(reader, firsts[likeliest], other_texts[likeliest].what);
}
