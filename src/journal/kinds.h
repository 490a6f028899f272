/* Declares the function that opens each kind of journal. Each behaves as ms_journal_open does, but
 * is given only the part of the address after its scheme. */
#ifndef JOURNAL_KINDS_H
#define JOURNAL_KINDS_H

#include "minesweeper/journal.h"

ms_journal *ms_sqlite_open(const char *path, const ms_journal_config *config, char *error,
                           size_t error_size);

ms_journal *ms_redis_open(const char *location, const ms_journal_config *config, char *error,
                          size_t error_size);

ms_journal *ms_redis_open_tls(const char *location, const ms_journal_config *config, char *error,
                              size_t error_size);

#endif
