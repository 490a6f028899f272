/* The stores that the tests of failed allocations run on. */
#ifndef TESTS_PLACES_H
#define TESTS_PLACES_H

typedef enum {
    IN_MEMORY,
    IN_SQLITE,
    IN_SQLITE_ALONE, /* The request has to load its game or its challenge. */
} place;

/* The places to try go from IN_MEMORY to this one. Only the long run adds SQLite. */
place last_place(void);

/* What service_open takes for such a store. */
const char *journal_of(place where);

/* Deletes the SQLite file, so that the next service starts with an empty one. */
void remove_journal(void);

/* The set-up and tear-down of a group of tests, which make and remove the file's folder. */
int make_journal_folder(void **state);
int remove_journal_folder(void **state);

#endif
