/* The encodings that a database can have, under PostgreSQL's names and the usual others. */
#ifndef INPUT_ENCODINGS_H
#define INPUT_ENCODINGS_H

struct server_encoding {
    const char *name;
    const char *iconv_name; /* NULL if the bytes are stored as they come */
};

/* Ends with a NULL name. */
extern const struct server_encoding server_encodings[];

/* NULL if there is none. */
const struct server_encoding *find_server_encoding(const char *name);

/* For a file's encoding, which may be any that iconv knows. NULL, given or returned, is Unicode. */
const char *iconv_name_for(const char *name);

#endif
