#include "catalog/sql/parse/actions.h"

bool action_changes_names(enum action_type type)
{
    switch (type) {
    case ACTION_ADD_COLUMN:
    case ACTION_ADD_SEQUENCE:
    case ACTION_ADD_CHECK:
    case ACTION_ADD_INDEX:
    case ACTION_ADD_FOREIGN_KEY:
    case ACTION_ADD_MEMBER:
    case ACTION_DROP_IDENTITY:
    case ACTION_OWNED_BY:
    case ACTION_LIKE:
    case ACTION_INHERIT:
    case ACTION_NO_INHERIT:
    case ACTION_PARTITION_OF:
    case ACTION_ATTACH:
    case ACTION_DETACH:
        return true;
    default:
        return action_is_ddl(type) && type != ACTION_ALTER;
    }
}

bool action_is_ddl(enum action_type type)
{
    switch (type) {
    case ACTION_CREATE_OBJECT:
    case ACTION_CREATE_RELATION:
    case ACTION_CREATE_SCHEMA:
    case ACTION_ALTER:
    case ACTION_DROP:
    case ACTION_RENAME:
    case ACTION_SET_SCHEMA:
        return true;
    default:
        return false;
    }
}
