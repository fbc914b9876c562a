/*
 * A function is named with its nearest callers, as in memcpy'heap_copytuple'SearchSysCacheCopy.
 * A name is given once, as fn=(7) name, and later by its number alone. A line that starts with a
 * position has the function's own costs, unless it follows calls=.
 */
#include "servers/callgrind.h"

#include "experiment/measures.h"
#include "support/string_pool.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define EVENTS "events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw"

enum event {
    INSTRUCTIONS,
    L1_READ_MISSES = 4,
    L1_WRITE_MISSES,
    LAST_READ_MISSES = 7,
    LAST_WRITE_MISSES,
    EVENT_COUNT
};

enum {
    MOST_NAMES = 1 << 24,
    END_BYTES = 256
};

/* A function with its callers, or an object file. */
struct named {
    char *name;
    bool is_in_libc;
    struct costs costs;
};

struct names {
    struct named *by_number;
    size_t count;
};

struct reader {
    const char *path;
    size_t line;
    struct names functions, objects;
    size_t function; /* whose costs follow */
    bool is_in_libc, follows_call, has_events;
};

/* Those that work for everyone, and so say nothing of why they were called. */
static const char *const helper_prefixes[] = {
    "palloc",        "repalloc",           "pfree",         "pstrdup",
    "MemoryContext", "AllocSet",           "tag_hash",      "string_hash",
    "hash_search",   "hash_bytes",         "namestrcpy",    "heap_copytuple",
    "enlargeString", "appendBinaryString", "pg_comp_crc32c"};

double callgrind_total(const char *path)
{
    FILE *file = fopen(path, "re");
    if (file == NULL)
        return NOT_MEASURED;
    char end[END_BYTES + 1] = "";
    fseek(file, -END_BYTES, SEEK_END);
    const size_t length = fread(end, 1, END_BYTES, file);
    fclose(file);
    const char *totals = strstr(end, "\ntotals: ");
    if (totals == NULL || end[length - 1] != '\n')
        return NOT_MEASURED;
    return strtod(totals + strlen("\ntotals: "), NULL);
}

static _Noreturn void refuse(const struct reader *reader, const char *why)
{
    fail("%s:%zu: cannot read callgrind's profile: %s", reader->path, reader->line, why);
}

static struct named *named_at(const struct names *names, size_t number)
{
    assert(names->by_number != NULL && number < names->count);
    return &names->by_number[number];
}

/* Of "(7) name" or "(7)". Returns the number. */
static size_t read_name(const struct reader *reader, struct names *names, const char *text)
{
    char *rest = NULL;
    const size_t number = *text == '(' ? strtoul(text + 1, &rest, 10) : 0;
    if (rest == NULL || number >= MOST_NAMES || *rest != ')')
        refuse(reader, "a name has no number");
    while (names->count <= number)
        APPEND(names->by_number, names->count, (struct named){0});
    struct named *named = named_at(names, number);
    if (rest[1] == ' ' && named->name == NULL)
        named->name = must_have(strdup(rest + 2));
    if (named->name == NULL)
        refuse(reader, "a number has no name");
    return number;
}

/* Counts of zero at the end are left out. */
static void read_costs(struct reader *reader, char *line)
{
    if (reader->functions.count == 0 || !reader->has_events)
        refuse(reader, "it lacks the counts of instructions and cache misses");
    double counts[EVENT_COUNT];
    line += strcspn(line, " ");
    for (size_t event = 0; event < EVENT_COUNT; event++)
        counts[event] = strtod(line, &line);
    const struct costs costs = {counts[INSTRUCTIONS],
                                counts[L1_READ_MISSES] + counts[L1_WRITE_MISSES],
                                counts[LAST_READ_MISSES] + counts[LAST_WRITE_MISSES]};
    add_costs(&named_at(&reader->functions, reader->function)->costs, costs, 1);
}

static void read_line(struct reader *reader, char *line)
{
    if (starts_with(line, EVENTS)) {
        reader->has_events = true;
    } else if (starts_with(line, "ob=")) {
        const size_t number = read_name(reader, &reader->objects, line + strlen("ob="));
        const char *file = basename(named_at(&reader->objects, number)->name);
        reader->is_in_libc = starts_with(file, "libc.") || starts_with(file, "ld-");
    } else if (starts_with(line, "cob=")) {
        read_name(reader, &reader->objects, line + strlen("cob="));
    } else if (starts_with(line, "fn=")) {
        reader->function = read_name(reader, &reader->functions, line + strlen("fn="));
        named_at(&reader->functions, reader->function)->is_in_libc = reader->is_in_libc;
    } else if (starts_with(line, "cfn=")) {
        read_name(reader, &reader->functions, line + strlen("cfn="));
    } else if (starts_with(line, "calls=")) {
        reader->follows_call = true;
    } else if (*line != '\0' && strchr("0123456789+-*", *line) != NULL) {
        if (!reader->follows_call)
            read_costs(reader, line);
        reader->follows_call = false;
    }
}

/* Without what differs between builds and CPUs, as in foo.constprop.0 and __memcpy_avx_erms. */
static const char *plain_name(char *name)
{
    static const char *const variants[] = {"_avx", "_evex", "_sse", "_ssse", "_erms"};
    if (starts_with(name, "0x"))
        return "(no symbol)";
    name[strcspn(name, ".@")] = '\0';
    for (size_t i = 0; i < LENGTH_OF(variants) && starts_with(name, "__"); i++) {
        char *variant = strstr(name, variants[i]);
        if (variant != NULL) {
            *variant = '\0';
            return name + strlen("__");
        }
    }
    return name;
}

static bool is_helper(const struct string_pool *libc, const char *name)
{
    for (size_t i = 0; i < LENGTH_OF(helper_prefixes); i++)
        if (starts_with(name, helper_prefixes[i]))
            return true;
    return has_string(libc, name) || starts_with(name, "0x");
}

/* The caller that is kept is the nearest that is no helper, or else the farthest. */
static void add_function(struct profile *profile, const struct string_pool *libc,
                         const struct named *function, double operations)
{
    char *callers = function->name;
    char *name = strsep(&callers, "'");
    char *caller = strsep(&callers, "'");
    while (callers != NULL && is_helper(libc, caller))
        caller = strsep(&callers, "'");
    add_costs(profile_costs(profile, plain_name(name), caller != NULL ? plain_name(caller) : ""),
              function->costs, 1 / operations);
}

static void add_functions(struct profile *profile, const struct names *functions, double operations)
{
    struct string_pool libc;
    string_pool_init(&libc);
    for (size_t i = 0; i < functions->count; i++) {
        const struct named *function = &functions->by_number[i];
        if (function->is_in_libc)
            string_intern(&libc, function->name, strcspn(function->name, "'"));
    }
    for (size_t i = 0; i < functions->count; i++)
        if (functions->by_number[i].costs.instructions > 0)
            add_function(profile, &libc, &functions->by_number[i], operations);
    string_pool_free(&libc);
}

static void free_names(struct names *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->by_number[i].name);
    free(names->by_number);
}

void callgrind_add(struct profile *profile, const char *path, double operations)
{
    FILE *file = fopen(path, "re");
    if (file == NULL)
        fail("cannot read %s: %s", path, strerror(errno));
    struct reader reader = {.path = path};
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, file) > 0) {
        reader.line++;
        line[strcspn(line, "\n")] = '\0';
        read_line(&reader, line);
    }
    free(line);
    fclose(file);
    add_functions(profile, &reader.functions, operations);
    free_names(&reader.functions);
    free_names(&reader.objects);
}
