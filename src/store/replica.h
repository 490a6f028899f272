/* Keeps a game in memory equal to its chain of records in the journal. The caller holds
 * `locks.write`.
 */
#ifndef STORE_REPLICA_H
#define STORE_REPLICA_H

#include "store/residents.h"

/* Writes a new game, with the moves that it has. */
ms_result ms_replica_create(ms_journal *journal, ms_entry *entry);

/* Writes the moves that are applied but not published. Fails with MS_VERSION_CONFLICT where
 * another server has appended first. */
ms_result ms_replica_append(ms_journal *journal, ms_entry *entry, int64_t now);

/* Loads the game, or the records that it lacks. The entry is dropped where a load fails, where the
 * journal no longer has the game, and where it has another history (MS_DAMAGED). */
ms_result ms_replica_catch_up(ms_journal *journal, ms_residents *residents, ms_entry *entry,
                              int64_t now);

/* Removes a game's chain without loading it, or fails with MS_DEALT. It needs no lock. */
ms_result ms_replica_remove(ms_journal *journal, const ms_id *id, int64_t now);

#endif
