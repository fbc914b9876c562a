/* The driver leaves memory to its exit, which for a fuzzer is millions of runs away. */
#include "fuzz.h"

#include "support/system/text.c" /* NOLINT(bugprone-suspicious-include) */

#include <csv.h>
#include <jansson.h>

/* What this run has allocated and not freed. */
static void *blocks[1 << 16];
static size_t block_count;
static bool is_running;
static struct region before_run;

static void *remember(void *block)
{
    require(block_count < LENGTH_OF(blocks));
    if (is_running)
        blocks[block_count++] = block;
    return block;
}

static void *forget(void *block)
{
    size_t after = block != NULL ? block_count : 0;
    while (after > 0 && blocks[after - 1] != block)
        after--;
    if (after > 0)
        blocks[after - 1] = blocks[--block_count];
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these names */
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
char *__real_strdup(const char *text);
void __real_free(void *block);
int __real_csv_init(struct csv_parser *parser, unsigned char options);

void *__wrap_calloc(size_t count, size_t size)
{
    return remember(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    return remember(__real_realloc(forget(block), size));
}

char *__wrap_strdup(const char *text)
{
    return remember(__real_strdup(text));
}

void __wrap_free(void *block)
{
    __real_free(forget(block));
}

int __wrap_csv_init(struct csv_parser *parser, unsigned char options)
{
    const int status = __real_csv_init(parser, options);
    csv_set_realloc_func(parser, __wrap_realloc);
    csv_set_free_func(parser, __wrap_free);
    return status;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void *allocate_for_json(size_t size)
{
    return __wrap_calloc(1, size);
}

void begin_run(void)
{
    json_set_alloc_funcs(allocate_for_json, __wrap_free);
    before_run = for_good;
    for_good = (struct region){0};
    is_running = true;
}

void end_run(void)
{
    is_running = false;
    while (block_count > 0)
        __real_free(blocks[--block_count]);
    for_good = before_run;
}

FILE *nowhere(void)
{
    static FILE *file;
    return file != NULL ? file : (file = fopen("/dev/null", "w"));
}
