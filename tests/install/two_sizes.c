/* Compiled twice, at two sizes, into one program. */
#include <pgname/map.h>
#include <stdio.h>
#include <string.h>

size_t stored_at_32(const char *text);
size_t stored_at_128(const char *text);

size_t PGNAME_SIZED(stored_at)(const char *text)
{
    pgname name;
    pgname_set(&name, text);
    return pgname_length(&name);
}

#if PGNAME_DATALEN == 32
int main(void)
{
    char text[200] = "";
    memset(text, 'x', sizeof text - 1);
    printf("%zu %zu %08x\n", stored_at_32(text), stored_at_128(text), pgname_hash_bytes("", 0));
    return 0;
}
#endif
