/* The simulator's catalog reader, behind an interface that C++ can include. */
#ifndef READ_NAMES_H
#define READ_NAMES_H

#ifdef __cplusplus
extern "C" {
#endif

/* Exits if the file cannot be read or holds no names. */
void read_names(const char *path, void (*add)(const char *name, void *context), void *context);

#ifdef __cplusplus
}
#endif

#endif
