#include "recorder/trace/reader.h"

#include "input/lines.h"
#include "layout/namedatalen.h"
#include "support/system/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIXED_FIELDS = 5,
    MAX_FIELDS = FIXED_FIELDS + MAX_KEYS,
    MAX_NUMBER = 1 << 20
};

struct reader {
    struct lines *lines;
    struct trace *trace;
    uint32_t format, line;
    bool has_ended;
    uint32_t members; /* waiting for their list */
    uint8_t members_cache;
};

#define REFUSE(reader, ...) lines_refuse((reader)->lines, (reader)->line, __VA_ARGS__)

static void read_header(struct reader *reader, char *line)
{
    if (!starts_with(line, TRACE_MARK))
        REFUSE(reader, "not a trace: the first line must start with \"%s\"", TRACE_MARK);
    line += strlen(TRACE_MARK);
    const char *version = strsep(&line, " \t");
    uint64_t format;
    if (!parse_whole(version, TRACE_FORMAT, &format) || format == 0)
        REFUSE(reader, "the trace has format %.20s, and this version reads up to %d", version,
               TRACE_FORMAT);
    reader->format = (uint32_t)format;
    uint64_t size = 0;
    for (char *word; (word = strsep(&line, " \t")) != NULL;) {
        const char *name = strsep(&word, "=");
        if (word != NULL && strcmp(name, "namedatalen") == 0 &&
            !parse_whole(word, LARGEST_NAMEDATALEN, &size))
            size = 0;
        if (word != NULL && strcmp(name, "postgres") == 0)
            reader->trace->major_version = (uint32_t)strtoul(word, NULL, 10);
    }
    if (size < SMALLEST_NAMEDATALEN)
        REFUSE(reader, "the first line needs namedatalen=N, from %d to %d", SMALLEST_NAMEDATALEN,
               LARGEST_NAMEDATALEN);
    reader->trace->events.namedatalen = (uint32_t)size;
}

static bool parse_integer(const char *field, uint32_t *key)
{
    const bool negative = *field == '-';
    uint64_t value;
    if (!parse_whole(field + negative, negative ? (uint64_t)INT32_MAX + 1 : UINT32_MAX, &value))
        return false;
    *key = (uint32_t)(negative ? -value : value);
    return true;
}

static bool is_oidvector(const char *field)
{
    while (*field >= '0' && *field <= '9') {
        char *end;
        if (strtoull(field, &end, 10) > UINT32_MAX)
            return false;
        field = end + (end[0] == ' ' && end[1] != '\0');
    }
    return *field == '\0';
}

/* In place. */
static bool unescape(char *key)
{
    if (strcmp(key, TRACE_EMPTY_KEY) == 0)
        *key = '\0';
    char *end = key;
    for (; *key != '\0'; end++) {
        if (*key != '\\') {
            *end = *key++;
            continue;
        }
        if (key[1] != 'x' || !isxdigit((unsigned char)key[2]) || !isxdigit((unsigned char)key[3]))
            return false;
        *end = (char)strtoul((const char[]){key[2], key[3], '\0'}, NULL, 16);
        key += 4;
    }
    *end = '\0';
    return true;
}

static void trim_end(char *text, const char *blanks)
{
    for (size_t length = strlen(text); length > 0 && strchr(blanks, text[length - 1]) != NULL;)
        text[--length] = '\0';
}

/* Format 1 has no escapes, so spaces at the end of a name or a text are its own. */
static void trim_last_field(char *field, const struct trace_event *event)
{
    const char *types = event->cache < SYSCACHE_COUNT ? syscaches[event->cache].key_types : "";
    enum key_type type = KEY_INTEGER;
    if (event->key_count > 0 && event->key_count <= strlen(types))
        type = (enum key_type)types[event->key_count - 1];
    if (type == KEY_INTEGER || type == KEY_OIDVECTOR)
        trim_end(field, " ");
}

static void read_keys(struct reader *reader, struct trace_event *event, char *const *fields)
{
    const struct syscache *cache = &syscaches[event->cache];
    if (event->type == EVENT_LIST &&
        (event->key_count == 0 || event->key_count >= cache->key_count))
        REFUSE(reader, "a list of %s needs some but not all of its %u keys, and has %u",
               cache->name, cache->key_count, event->key_count);
    if (event->type != EVENT_LIST && event->key_count != cache->key_count)
        REFUSE(reader, "%s has %u keys, and the line has %u", cache->name, cache->key_count,
               event->key_count);
    for (size_t i = 0; i < event->key_count; i++) {
        const char type = cache->key_types[i];
        if (type != KEY_INTEGER && reader->format > 1 && !unescape(fields[i]))
            REFUSE(reader, "key %zu has a backslash that starts no \\xHH", i + 1);
        if (type == KEY_INTEGER ? !parse_integer(fields[i], &event->keys[i])
                                : type == KEY_OIDVECTOR && !is_oidvector(fields[i]))
            REFUSE(reader, "key %zu of %s must be %s, not \"%.40s\"", i + 1, cache->name,
                   type == KEY_INTEGER ? "a 32-bit integer" : "oids joined by spaces", fields[i]);
        if (type != KEY_INTEGER)
            event->keys[i] =
                string_intern(&reader->trace->events.strings, fields[i], strlen(fields[i]));
    }
}

static void read_type_and_outcome(struct reader *reader, struct trace_event *event,
                                  char *const *fields)
{
    static const struct {
        const char *name, *outcomes;
        unsigned outcome_bits;
    } types[] = {
        [EVENT_SEARCH] = {TRACE_SEARCH, "hit, negative_hit, load or negative_load",
                          (1U << OUTCOME_NONE) - 1},
        [EVENT_MEMBER] = {TRACE_MEMBER, "hit or load", 1U << OUTCOME_HIT | 1U << OUTCOME_LOAD},
        [EVENT_LIST] = {TRACE_LIST, "hit or load", 1U << OUTCOME_HIT | 1U << OUTCOME_LOAD},
        [EVENT_INVALIDATE] = {TRACE_INVALIDATE, "-", 1U << OUTCOME_NONE},
        [EVENT_RESET] = {TRACE_RESET, "-", 1U << OUTCOME_NONE},
    };
    while (strcmp(fields[0], types[event->type].name) != 0)
        if (++event->type == LENGTH_OF(types))
            REFUSE(reader,
                   "unknown event \"%.40s\"; the events are search, member, list, "
                   "invalidate and reset",
                   fields[0]);
    while (event->outcome <= OUTCOME_NONE && strcmp(fields[2], outcome_name(event->outcome)) != 0)
        event->outcome++;
    if ((types[event->type].outcome_bits >> event->outcome & 1) == 0)
        REFUSE(reader, "the outcome of %s must be %s, not \"%.40s\"", fields[0],
               types[event->type].outcomes, fields[2]);
}

static void check_members(struct reader *reader, const struct trace_event *event)
{
    if (reader->members > 0 && (event->cache != reader->members_cache ||
                                (event->type != EVENT_MEMBER && event->type != EVENT_LIST)))
        REFUSE(reader, "the members above are not followed by their list");
    if (event->type == EVENT_LIST &&
        reader->members != (event->outcome == OUTCOME_LOAD ? event->number : 0))
        REFUSE(reader, "this list %s has %u members, and %u stand above it",
               outcome_name(event->outcome), event->number, reader->members);
    reader->members = event->type == EVENT_MEMBER ? reader->members + 1 : 0;
    reader->members_cache = event->cache;
}

static void read_relation(struct reader *reader, char *line)
{
    uint64_t numbers[4];
    struct recorded_relation relation = {0};
    for (size_t i = 0; i < LENGTH_OF(numbers); i++) {
        const char *kind = i == 1 ? strsep(&line, "\t") : NULL;
        if (kind != NULL)
            relation.kind = *kind;
        const char *field = strsep(&line, "\t");
        if (field == NULL || !parse_whole(field, i == 0 ? UINT32_MAX : MAX_NUMBER, &numbers[i]))
            REFUSE(reader, "a relation needs its oid, kind, columns, and two counts of bytes");
    }
    struct trace *trace = reader->trace;
    APPEND(trace->relations, trace->relation_count,
           (struct recorded_relation){(uint32_t)numbers[0], (uint32_t)numbers[1],
                                      (uint32_t)numbers[2], (uint32_t)numbers[3], relation.kind});
}

/* A later recorder may add figures. */
static void read_end(struct reader *reader, char *line)
{
    struct trace *trace = reader->trace;
    const struct {
        const char *name;
        uint64_t *value;
    } figures[] = {{TRACE_CPU_NS, &trace->cpu_ns},
                   {TRACE_USED_BYTES, &trace->used_bytes},
                   {TRACE_ALLOCATED_BYTES, &trace->allocated_bytes},
                   {TRACE_CHILD_USED_BYTES, &trace->child_used_bytes},
                   {TRACE_CHILD_ALLOCATED_BYTES, &trace->child_allocated_bytes},
                   {TRACE_RECORDER_BYTES, &trace->recorder_bytes},
                   {TRACE_STATEMENTS, &trace->statements},
                   {TRACE_OPERATORS, &trace->operators},
                   {TRACE_FILLED_COLUMNS, &trace->activities[ACTIVITY_FILLING]},
                   {TRACE_LARGE_PLAN_COLUMNS, &trace->activities[ACTIVITY_FILLING_COLD]},
                   {TRACE_COLD_COLUMNS, &trace->activities[ACTIVITY_PLANNING]},
                   {TRACE_SCANNED_NAMES, &trace->activities[ACTIVITY_SCANNING]},
                   {TRACE_LONG_SCAN_NAMES, &trace->activities[ACTIVITY_SCANNING_LONG]},
                   {TRACE_COPIED_NAMES, &trace->activities[ACTIVITY_COPYING]},
                   {TRACE_WRITTEN_NAMES, &trace->activities[ACTIVITY_WRITING]},
                   {TRACE_STARTING_NS, &trace->starting_ns},
                   {TRACE_YARDSTICK_NS, &trace->yardstick_ns},
                   {TRACE_MISSED, &trace->missed_loads}};
    for (char *value; (value = strsep(&line, "\t")) != NULL;) {
        const char *name = strsep(&value, "=");
        for (size_t i = 0; i < LENGTH_OF(figures); i++)
            if (strcmp(name, figures[i].name) == 0 &&
                (value == NULL || !parse_whole(value, INT64_MAX, figures[i].value)))
                REFUSE(reader, "%s must be a whole number", name);
    }
}

static char *after(char *line, const char *word)
{
    const size_t length = strlen(word);
    return strncmp(line, word, length) == 0 && line[length] == '\t' ? line + length + 1 : NULL;
}

/* Returns whether the line is one of those that follow the events. */
static bool read_closing_line(struct reader *reader, char *line)
{
    if (after(line, TRACE_RELATION) != NULL) {
        read_relation(reader, after(line, TRACE_RELATION));
        return true;
    }
    if (after(line, TRACE_END) != NULL)
        read_end(reader, after(line, TRACE_END));
    else if (after(line, TRACE_INCOMPLETE) != NULL)
        reader->trace->incomplete = text_of("%.200s", after(line, TRACE_INCOMPLETE));
    else
        return false;
    reader->has_ended = true;
    return true;
}

static void read_number(struct reader *reader, struct trace_event *event, char *field)
{
    const bool has_row_length = event->type == EVENT_SEARCH || event->type == EVENT_MEMBER;
    char *mark = has_row_length && reader->format > 1 ? strchr(field, TRACE_NAME_BYTES_MARK) : NULL;
    uint64_t number;
    uint64_t name_bytes = 0;
    if (mark != NULL)
        *mark = '\0';
    if (!parse_whole(field, has_row_length ? MAX_NUMBER : UINT32_MAX, &number) ||
        (mark != NULL && !parse_whole(mark + 1, MAX_NUMBER, &name_bytes)))
        REFUSE(reader, "\"%.40s\" is not a count, or a row length of at most 1 MiB", field);
    event->number = (uint32_t)number;
    event->name_bytes =
        (name_bytes < MOST_NAME_BYTES ? name_bytes : MOST_NAME_BYTES) & MOST_NAME_BYTES;
}

static void read_event(struct reader *reader, char *line)
{
    if (reader->format > 1) {
        trim_end(line, " \t");
        if (reader->has_ended)
            REFUSE(reader,
                   "more follows the end of the trace; give each backend a file of its own");
        if (*line != 's' && read_closing_line(reader, line))
            return;
    }
    if (!dataset_has_room(&reader->trace->events, strlen(line)))
        REFUSE(reader, "the trace passes the limit of 20 million events");
    char *fields[MAX_FIELDS];
    size_t count = 0;
    while (line != NULL && count < MAX_FIELDS)
        fields[count++] = strsep(&line, "\t");
    if (count < FIXED_FIELDS || line != NULL)
        REFUSE(reader,
               "expected event, cache, outcome, hash, number and up to 4 keys, separated by tabs");
    struct trace_event event = {.cache = (uint8_t)syscache_named(fields[1]),
                                .key_count = (count - FIXED_FIELDS) & 7,
                                .line = reader->line};
    trim_last_field(fields[count - 1], &event);
    read_type_and_outcome(reader, &event, fields);

    const bool is_reset = event.type == EVENT_RESET;
    if (event.cache == SYSCACHE_COUNT && !(is_reset && strcmp(fields[1], "-") == 0))
        REFUSE(reader, "PostgreSQL 18 has no cache \"%.40s\"", fields[1]);
    const size_t digits = strspn(fields[3], "0123456789abcdefABCDEF");
    if (!is_reset && (digits == 0 || digits > 8 || fields[3][digits] != '\0'))
        REFUSE(reader, "the hash must be up to 8 hexadecimal digits, not \"%.40s\"", fields[3]);
    event.hash = (uint32_t)strtoul(fields[3], NULL, 16);
    read_number(reader, &event, fields[4]);

    const bool has_keys = event.type != EVENT_INVALIDATE && !is_reset;
    if (!has_keys && event.key_count > 0)
        REFUSE(reader, "%s takes no keys", fields[0]);
    if (has_keys)
        read_keys(reader, &event, fields + FIXED_FIELDS);
    check_members(reader, &event);
    dataset_append(&reader->trace->events, &event);
}

void trace_free(struct trace *trace)
{
    dataset_free(&trace->events);
    free(trace->relations);
    *trace = (struct trace){0};
}

struct trace read_trace(struct source source)
{
    struct trace trace = {0};
    dataset_init(&trace.events, sizeof(struct trace_event));
    struct reader reader = {.lines = lines_open(source), .trace = &trace, .line = 1};
    for (struct line line; lines_next(reader.lines, &line);) {
        reader.line = line.number;
        if (line.text[strspn(line.text, " \t")] == '\0')
            continue;
        if (trace.events.namedatalen == 0)
            read_header(&reader, line.text);
        else if (line.text[0] != '#')
            read_event(&reader, line.text);
    }
    if (reader.members > 0)
        REFUSE(&reader, "the trace ends before the list of these members");
    if (trace.events.count == 0)
        REFUSE(&reader, "the trace has no events");
    if (reader.format > 1 && !reader.has_ended)
        trace.incomplete = "it has no end, so its backend was still running or could not write";
    lines_close(reader.lines);
    return trace;
}
