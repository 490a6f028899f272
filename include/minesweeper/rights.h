/* An id is a right: what a client may do follows from the id that it has.
 *
 * A game's own id lets its holder play, and a challenge's own id lets its holder visit. Every other
 * id is sealed. It is the right and the thing's own id, encrypted with AES-SIV under the store's
 * key and written in hexadecimal:
 *
 *     watch, owner    tag (16 bytes) | right (1) | id (16)
 *     entry           tag (16 bytes) | right (1) | id (16) | entry_number (4) | stamp (4)
 *
 * So nothing is stored for a sealed id, the same grant always gives the same text, and without the
 * key nobody can read, make or alter one. Links that people have kept depend on these bytes. */
#ifndef MINESWEEPER_RIGHTS_H
#define MINESWEEPER_RIGHTS_H

#include "minesweeper/store.h"

enum {
    MS_MAX_ID_LENGTH = 82,
    MS_ID_TEXT_SIZE = MS_MAX_ID_LENGTH + 1,
};

/* Each right is one bit, so that a set of them is their sum. The values are sealed into ids. */
typedef enum {
    MS_NO_RIGHT = 0,
    MS_RIGHT_PLAY = 1,  /* A game's own id. */
    MS_RIGHT_WATCH = 2, /* A game's watch id. */
    MS_RIGHT_VISIT = 4, /* A challenge's own id. */
    MS_RIGHT_ENTRY = 8,
    MS_RIGHT_OWNER = 16,

    MS_GAME_RIGHTS = MS_RIGHT_PLAY | MS_RIGHT_WATCH,
    MS_CHALLENGE_RIGHTS = MS_RIGHT_VISIT | MS_RIGHT_ENTRY | MS_RIGHT_OWNER,
} ms_right;

/* What an id stands for: one right to one game or challenge. */
typedef struct {
    ms_right right;
    ms_id id;              /* The thing's own id, which the holder may have no right to see. */
    uint32_t entry_number; /* These two are 0 unless the right is MS_RIGHT_ENTRY. */
    uint32_t stamp;
} ms_grant;

/* Writes the id for a grant. */
void ms_grant_format(ms_store *store, const ms_grant *grant, char text[MS_ID_TEXT_SIZE]);

/* Reads an id, whose letters may be in either case, or returns false where `text` is no id. A
 * thing's own id does not say what it names, so it is given the right `own`. This never waits, and
 * does not look whether the thing exists. */
bool ms_grant_parse(ms_store *store, const char *text, size_t length, ms_right own,
                    ms_grant *grant);

/* Works out the own id of the game or challenge that follows the one with the own id `first`. It is
 * the same on every server of a store. */
void ms_rematch_id(ms_store *store, const ms_id *first, ms_id *rematch);

/* Works out the stamp of an entry that is asked for with an idempotency key. The same request
 * gives the same stamp on every server, which is how its entry is recognised with nothing stored.
 */
uint32_t ms_entry_stamp(ms_store *store, const ms_id *challenge, bool by_owner, const char *key);

#endif
