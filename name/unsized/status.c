#include "pgname/unsized.h"

const char *pgname_status_text(pgname_status status)
{
    switch (status) {
    case PGNAME_OK:
        return "success";
    case PGNAME_TOO_LONG:
        return "too long for a name";
    case PGNAME_NOT_AN_IDENTIFIER:
        return "not an identifier";
    case PGNAME_EMPTY_IDENTIFIER:
        return "zero-length quoted identifier";
    case PGNAME_UNTERMINATED_QUOTE:
        return "unterminated quoted identifier";
    case PGNAME_NO_MEMORY:
        return "out of memory";
    case PGNAME_BAD_ESCAPE:
        return "invalid Unicode escape or UESCAPE clause";
    case PGNAME_NEEDS_CONVERSION:
        return "Unicode escape beyond ASCII in an encoding other than UTF-8";
    }
    return "unknown status";
}

int pgname_version_number(void)
{
    return PGNAME_VERSION_NUMBER;
}
