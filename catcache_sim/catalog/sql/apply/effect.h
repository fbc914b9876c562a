/* What the server does when two spellings meet, or a reference misses. */
#ifndef CATALOG_SQL_APPLY_EFFECT_H
#define CATALOG_SQL_APPLY_EFFECT_H

enum effect {
    EFFECT_ERROR,
    EFFECT_SKIP,
    EFFECT_REPLACEMENT,
    EFFECT_MERGE,
    EFFECT_CAUGHT,       /* an error that a handler hides */
    EFFECT_GUARDED,      /* an error or a skip, as a block's condition decides */
    EFFECT_WRONG_OBJECT, /* the statement acts on the other object */
    EFFECT_DROPS,
    EFFECT_SECOND_OBJECT, /* it is made anew, as the statement does not see that it is there */
    EFFECT_POSSIBLE,      /* nothing shows that the two are never there together */
    EFFECT_NO_SUFFIX, /* the start of a name that SQL puts together leaves no room for its end */
    EFFECT_ONE_NAME   /* two outputs of a query come back under one name */
};

#endif
