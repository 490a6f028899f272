/* Reads a grid that is given as an array of strings, one for each row. */
#ifndef API_ROWS_H
#define API_ROWS_H

#include "api/request/members.h"

typedef struct {
    const char *symbols; /* Those that a row may hold. */
    const char *values;  /* What each of them becomes. */
    const char *help;    /* The same, for people. */
} ms_alphabet;

/* On success the caller frees `*cells`, which has one value for each cell. */
bool ms_rows_read(const ms_members *members, const char *name, const ms_alphabet *alphabet,
                  ms_grid *grid, char **cells);

#endif
