#include "record/fetch.h"

#include "input/trace/format.h"
#include "recorder/shorthand.h"
#include "support/system/output.h"
#include "support/system/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    CHUNK_BYTES = 8 << 20
};

static FILE *download(PGconn *connection, const char *from, size_t size)
{
    FILE *copy = fopen(text("%s/fetched", scratch_folder()), "w+e");
    for (size_t offset = 0; copy != NULL && offset < size; offset += CHUNK_BYTES) {
        const char *const parameters[] = {from, text("%zu", offset), text("%d", CHUNK_BYTES)};
        PGresult *result =
            PQexecParams(connection, "select pg_catalog.pg_read_binary_file($1, $2, $3)", 3, NULL,
                         parameters, NULL, NULL, 1);
        if (PQresultStatus(result) != PGRES_TUPLES_OK)
            fail("cannot fetch a trace from the server: %s", PQerrorMessage(connection));
        fwrite(PQgetvalue(result, 0, 0), 1, (size_t)PQgetlength(result, 0, 0), copy);
        PQclear(result);
    }
    if (copy == NULL || ferror(copy) || fseek(copy, 0, SEEK_SET) != 0)
        fail("cannot write in %s: %s", scratch_folder(), strerror(errno));
    return copy;
}

static const char *spelled_out(const char *line, char **slots)
{
    if (*line != SHORTHAND_KEEP && *line != SHORTHAND_REPEAT)
        return line;
    char number[SHORTHAND_DIGITS + 1];
    snprintf(number, sizeof number, "%.*s", SHORTHAND_DIGITS, line + 1);
    char **slot = &slots[strtoul(number, NULL, 16) % SHORTHAND_SLOTS];
    if (*line == SHORTHAND_KEEP) {
        free(*slot);
        *slot = must_have(strdup(line + 1 + strlen(number)));
    }
    return *slot != NULL ? *slot : line;
}

bool fetch_trace(PGconn *connection, const char *from, size_t size, const char *to)
{
    const mode_t users_mask = umask(077); /* keys can hold users' data */
    FILE *copy = download(connection, from, size);
    struct output output = output_open(to);
    umask(users_mask);
    char *slots[SHORTHAND_SLOTS] = {0};
    char *line = NULL;
    size_t capacity = 0;
    bool has_end = false;
    /* A backend that is still running may be in the middle of a line. */
    for (ssize_t length;
         (length = getline(&line, &capacity, copy)) > 0 && line[length - 1] == '\n';) {
        fputs(spelled_out(line, slots), output.file);
        has_end = strncmp(line, TRACE_END "\t", strlen(TRACE_END "\t")) == 0;
    }
    output_close(&output);
    free(line);
    for (size_t i = 0; i < SHORTHAND_SLOTS; i++)
        free(slots[i]);
    fclose(copy);
    return has_end;
}
