/* Keeps the SQLite file in memory. Thousands are made, and on a disk each would wait for several
 * flushes. */
#include "places.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "unit.h"

static char folder[] = "/dev/shm/minesweeperd-XXXXXX";
static char journal[64];

place last_place(void) {
    return WITH_SQLITE && is_long_run() ? IN_SQLITE_ALONE : IN_MEMORY;
}

const char *journal_of(place where) {
    return where == IN_MEMORY ? NULL : journal;
}

void remove_journal(void) {
    (void)unlink(&journal[strlen("sqlite:")]);
}

int make_journal_folder(void **state) {
    (void)state;
    if (!mkdtemp(folder))
        return -1;
    (void)snprintf(journal, sizeof journal, "sqlite:%s/games.db", folder);
    return 0;
}

int remove_journal_folder(void **state) {
    (void)state;
    return remove_folder(folder);
}
