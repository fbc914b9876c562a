/* Applies the library to lines of "command<TAB>argument...", as psql applies a server to SQL. */
#include <inttypes.h>
#include <pgname/pgname.h>
#include <stdio.h>
#include <string.h>

static void show_hashes(const char *text)
{
    pgname name;
    pgname_set(&name, text);
    printf("%zu\t%" PRId32 "\t%" PRId64 "\t%" PRId64 "\n", pgname_length(&name),
           (int32_t)pgname_hash(&name), (int64_t)pgname_hash_extended(&name, 0),
           (int64_t)pgname_hash_extended(&name, UINT64_C(8816678312871386365)));
}

static void show_identifier(const char *sql)
{
    pgname name;
    pgname_identifier found;
    const pgname_status status =
        pgname_parse_identifier(name.data, sizeof name, sql, strlen(sql), PGNAME_UTF8, &found);
    if (status != PGNAME_OK) {
        printf("ERROR: %s\n", pgname_status_text(status));
        return;
    }
    char quoted[2 * sizeof name + 2];
    pgname_quote(quoted, sizeof quoted, name.data);
    printf("%s%s, then [%s]\n", quoted, found.truncated ? " (cut)" : "", sql + found.consumed);
}

int main(void)
{
    printf("a name has %zu bytes\n", sizeof(pgname));
    for (char line[8192]; fgets(line, sizeof line, stdin) != NULL;) {
        line[strcspn(line, "\n")] = '\0';
        if (strncmp(line, "hash\t", 5) == 0)
            show_hashes(line + 5);
        else if (strncmp(line, "parse\t", 6) == 0)
            show_identifier(line + 6);
        else
            puts(line);
    }
    return fflush(stdout) != 0;
}
