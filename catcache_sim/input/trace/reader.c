#include "input/trace/reader.h"

#include "input/lines.h"
#include "layout/namedatalen.h"
#include "support/system/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIXED_FIELDS = 5,
    MAX_FIELDS = FIXED_FIELDS + MAX_KEYS,
    MAX_NUMBER = 1 << 20
};

struct reader {
    struct lines *lines;
    struct dataset *trace;
    uint32_t line;
    uint32_t members; /* waiting for their list */
    uint8_t members_cache;
};

#define REFUSE(reader, ...) lines_refuse((reader)->lines, (reader)->line, __VA_ARGS__)

static bool read_header(struct reader *reader, char *line)
{
    static const char mark[] = "# catcache-trace ";
    if (strncmp(line, mark, strlen(mark)) != 0)
        return REFUSE(reader, "not a trace: the first line must start with \"%s1\"", mark);
    line += strlen(mark);
    const char *version = strsep(&line, " \t");
    if (strcmp(version, "1") != 0)
        return REFUSE(reader, "the trace has format %.20s, and this version reads format 1",
                      version);
    static const char size_setting[] = "namedatalen=";
    uint64_t size = 0;
    for (const char *word; (word = strsep(&line, " \t")) != NULL;)
        if (strncmp(word, size_setting, strlen(size_setting)) == 0 &&
            !parse_whole(word + strlen(size_setting), LARGEST_NAMEDATALEN, &size))
            size = 0;
    if (size < SMALLEST_NAMEDATALEN)
        return REFUSE(reader, "the first line needs namedatalen=N, from %d to %d",
                      SMALLEST_NAMEDATALEN, LARGEST_NAMEDATALEN);
    reader->trace->namedatalen = (uint32_t)size;
    return true;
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

static bool read_keys(struct reader *reader, struct trace_event *event, char *const *fields)
{
    const struct syscache *cache = &syscaches[event->cache];
    if (event->type == EVENT_LIST &&
        (event->key_count == 0 || event->key_count >= cache->key_count))
        return REFUSE(reader, "a list of %s needs some but not all of its %u keys, and has %u",
                      cache->name, cache->key_count, event->key_count);
    if (event->type != EVENT_LIST && event->key_count != cache->key_count)
        return REFUSE(reader, "%s has %u keys, and the line has %u", cache->name, cache->key_count,
                      event->key_count);
    for (size_t i = 0; i < event->key_count; i++) {
        const char type = cache->key_types[i];
        if (type == KEY_INTEGER ? !parse_integer(fields[i], &event->keys[i])
                                : type == KEY_OIDVECTOR && !is_oidvector(fields[i]))
            return REFUSE(reader, "key %zu of %s must be %s, not \"%.40s\"", i + 1, cache->name,
                          type == KEY_INTEGER ? "a 32-bit integer" : "oids joined by spaces",
                          fields[i]);
        if (type != KEY_INTEGER)
            event->keys[i] = string_intern(&reader->trace->strings, fields[i], strlen(fields[i]));
    }
    return true;
}

static bool read_type_and_outcome(struct reader *reader, struct trace_event *event,
                                  char *const *fields)
{
    static const struct {
        const char *name, *outcomes;
        unsigned outcome_bits;
    } types[] = {
        [EVENT_SEARCH] = {"search", "hit, negative_hit, load or negative_load",
                          (1U << OUTCOME_NONE) - 1},
        [EVENT_MEMBER] = {"member", "hit or load", 1U << OUTCOME_HIT | 1U << OUTCOME_LOAD},
        [EVENT_LIST] = {"list", "hit or load", 1U << OUTCOME_HIT | 1U << OUTCOME_LOAD},
        [EVENT_INVALIDATE] = {"invalidate", "-", 1U << OUTCOME_NONE},
        [EVENT_RESET] = {"reset", "-", 1U << OUTCOME_NONE},
    };
    while (strcmp(fields[0], types[event->type].name) != 0)
        if (++event->type == LENGTH_OF(types))
            return REFUSE(reader,
                          "unknown event \"%.40s\"; the events are search, member, list, "
                          "invalidate and reset",
                          fields[0]);
    while (event->outcome <= OUTCOME_NONE && strcmp(fields[2], outcome_name(event->outcome)) != 0)
        event->outcome++;
    return (types[event->type].outcome_bits >> event->outcome & 1) != 0 ||
           REFUSE(reader, "the outcome of %s must be %s, not \"%.40s\"", fields[0],
                  types[event->type].outcomes, fields[2]);
}

static bool check_members(struct reader *reader, const struct trace_event *event)
{
    if (reader->members > 0 && (event->cache != reader->members_cache ||
                                (event->type != EVENT_MEMBER && event->type != EVENT_LIST)))
        return REFUSE(reader, "the members above are not followed by their list");
    if (event->type == EVENT_LIST &&
        reader->members != (event->outcome == OUTCOME_LOAD ? event->number : 0))
        return REFUSE(reader, "this list %s has %u members, and %u stand above it",
                      outcome_name(event->outcome), event->number, reader->members);
    reader->members = event->type == EVENT_MEMBER ? reader->members + 1 : 0;
    reader->members_cache = event->cache;
    return true;
}

static bool read_event(struct reader *reader, char *line)
{
    char *fields[MAX_FIELDS];
    size_t count = 0;
    while (line != NULL && count < MAX_FIELDS)
        fields[count++] = strsep(&line, "\t");
    if (count < FIXED_FIELDS || line != NULL)
        return REFUSE(
            reader,
            "expected event, cache, outcome, hash, number and up to 4 keys, separated by tabs");
    struct trace_event event = {.cache = (uint8_t)syscache_named(fields[1]),
                                .key_count = (uint8_t)(count - FIXED_FIELDS),
                                .line = reader->line};
    if (!read_type_and_outcome(reader, &event, fields))
        return false;

    const bool is_reset = event.type == EVENT_RESET;
    if (event.cache == SYSCACHE_COUNT && !(is_reset && strcmp(fields[1], "-") == 0))
        return REFUSE(reader, "PostgreSQL 18 has no cache \"%.40s\"", fields[1]);
    const size_t digits = strspn(fields[3], "0123456789abcdefABCDEF");
    if (!is_reset && (digits == 0 || digits > 8 || fields[3][digits] != '\0'))
        return REFUSE(reader, "the hash must be up to 8 hexadecimal digits, not \"%.40s\"",
                      fields[3]);
    event.hash = (uint32_t)strtoul(fields[3], NULL, 16);
    const bool has_row_length = event.type == EVENT_SEARCH || event.type == EVENT_MEMBER;
    uint64_t number;
    if (!parse_whole(fields[4], has_row_length ? MAX_NUMBER : UINT32_MAX, &number))
        return REFUSE(reader, "\"%.40s\" is not a count, or a row length of at most 1 MiB",
                      fields[4]);
    event.number = (uint32_t)number;

    const bool has_keys = event.type != EVENT_INVALIDATE && !is_reset;
    if (!has_keys && event.key_count > 0)
        return REFUSE(reader, "%s takes no keys", fields[0]);
    if ((has_keys && !read_keys(reader, &event, fields + FIXED_FIELDS)) ||
        !check_members(reader, &event))
        return false;
    dataset_append(reader->trace, &event);
    return true;
}

bool read_trace(struct dataset *trace, struct source *source, struct problem *problem)
{
    dataset_init(trace, sizeof(struct trace_event));
    struct reader reader = {
        .lines = lines_open(source, LINE_MAX_BYTES, problem), .trace = trace, .line = 1};
    for (struct line line; lines_next(reader.lines, &line);) {
        reader.line = line.number;
        if (line.text[strspn(line.text, " \t")] == '\0')
            continue;
        if (trace->namedatalen == 0)
            read_header(&reader, line.text);
        else if (!dataset_has_room(trace, line.length))
            REFUSE(&reader, "the trace passes the limit of 20 million events");
        else if (line.text[0] != '#')
            read_event(&reader, line.text);
    }
    if (reader.members > 0)
        REFUSE(&reader, "the trace ends before the list of these members");
    if (trace->count == 0)
        REFUSE(&reader, "the trace has no events");
    if (lines_close(reader.lines))
        return true;
    dataset_free(trace);
    return false;
}

struct dataset bundled_trace(enum bundled which)
{
    struct source source = bundled_source(which);
    struct dataset trace;
    struct problem problem;
    if (!read_trace(&trace, &source, &problem))
        fail("%s", problem.text);
    return trace;
}
