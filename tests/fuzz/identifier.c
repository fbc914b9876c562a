/* Whatever parses must quote to SQL that parses to the same name. */
#include "support/fuzz.h"

#include <pgname/unsized.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    const size_t datalen = 16 + data[0] % 64;
    const pgname_encoding encoding = data[1] % (PGNAME_EUC_TW + 1);
    char *name = malloc(datalen);
    char *again = malloc(datalen);
    char *quoted = malloc(2 * datalen + 1);
    pgname_identifier found;
    if (pgname_parse_identifier(name, datalen, (const char *)data + 2, size - 2, encoding,
                                &found) == PGNAME_OK) {
        require(found.consumed <= size - 2 && name[datalen - 1] == '\0' && name[0] != '\0');
        const size_t length = pgname_quote(quoted, 2 * datalen + 1, name);
        require(pgname_parse_identifier(again, datalen, quoted, length, encoding, &found) ==
                PGNAME_OK);
        require(memcmp(name, again, datalen) == 0 && found.consumed == length && !found.truncated);

        const pgname_recipe recipe = {
            .first = name, .second = quoted, .label = "key", .encoding = encoding};
        require(pgname_generate(again, datalen, &recipe) == PGNAME_OK &&
                again[datalen - 1] == '\0');
        require(strcmp(again + strlen(again) - 4, "_key") == 0);
    }
    free(name);
    free(again);
    free(quoted);
    return 0;
}
