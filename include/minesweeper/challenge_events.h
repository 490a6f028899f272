/* The events that change a challenge, and the records that keep them in a journal.
 *
 * An entrant has one attempt at each board, which only ever moves to the right:
 *
 *     not dealt ── dealt ──> in play ── finished ──> won or lost
 *
 * An event that would do a step again is refused. That is why no board is dealt twice and no result
 * is counted twice, however often a request is repeated. A change takes two calls, so that a
 * journal can record it in between, and nothing ever has to be taken back:
 *
 *     ms_challenge_prepare (may fail)  ->  append to the journal  ->  ms_challenge_apply */
#ifndef MINESWEEPER_CHALLENGE_EVENTS_H
#define MINESWEEPER_CHALLENGE_EVENTS_H

#include "minesweeper/challenge.h"

/* The values are stored in journals. */
typedef enum {
    MS_EVENT_ENTERED = 1,
    MS_EVENT_LAID = 2,
    MS_EVENT_DEALT = 3,
    MS_EVENT_FINISHED = 4,
    MS_EVENT_REMOVED = 5,
    MS_EVENT_CLOSED = 6,
    MS_EVENT_SETTLED = 7, /* It has closed and takes no more results, so the ranking is final. */
} ms_event_kind;

/* Each member is read only for the kinds that its comment names. */
typedef struct {
    ms_event_kind kind;
    int64_t at;            /* When it happened, which for `finished` is when the game ended. */
    uint32_t entry_number; /* dealt, finished, removed */
    uint32_t board_number; /* laid, dealt, finished */
    ms_label name;         /* entered */
    uint32_t stamp;        /* entered */
    bool by_owner;         /* entered */
    bool recorded; /* entered: it comes from a journal, so its name stands even if it is taken */
    const uint8_t *mines;     /* laid: the layout, packed as in bytes.h */
    ms_solver_outcome solver; /* laid, dealt */
    uint32_t start;           /* laid, with `given_boards` */
    ms_id game;               /* dealt, finished */
    bool won;                 /* finished */
    bool resigned;            /* finished */
    uint32_t opened;          /* finished: safe cells */
    int64_t elapsed_ms;       /* finished */
} ms_event;

/* Makes a challenge with a copy of the settings and their title. NULL for lack of memory. */
ms_challenge *ms_challenge_new(const ms_challenge_settings *settings, int64_t now);
void ms_challenge_free(ms_challenge *challenge);

/* The heap that the challenge holds, with the allocator's overhead. */
size_t ms_challenge_bytes(const ms_challenge *challenge);

/* Says whether the event may come next. Fails with MS_CHALLENGE_CLOSED, MS_NAME_TAKEN,
 * MS_CHALLENGE_FULL, MS_NO_ENTRANT or MS_OUT_OF_TURN. */
ms_result ms_challenge_check(const ms_challenge *challenge, const ms_event *event);

/* The most that the event can add to ms_challenge_bytes. Only `entered`, `laid` and `dealt` add
 * anything, so a game that was dealt can be finished however full the memory is. */
size_t ms_challenge_growth(const ms_challenge *challenge, const ms_event *event);

/* Takes the memory for an event that has passed its check. The caller hands `*block` to
 * ms_challenge_apply, or else frees it. False for lack of memory. */
bool ms_challenge_prepare(ms_challenge *challenge, const ms_event *event, void **block);
void ms_challenge_apply(ms_challenge *challenge, const ms_event *event, void *block);

/* Checks, prepares and applies. Fails as ms_challenge_check does, or with MS_NO_MEMORY. */
ms_result ms_challenge_play(ms_challenge *challenge, const ms_event *event);

typedef enum {
    MS_ATTEMPT_NOT_DEALT,
    MS_ATTEMPT_IN_PLAY,
    MS_ATTEMPT_WON,
    MS_ATTEMPT_LOST,
} ms_attempt_state;

typedef struct {
    uint32_t entry_number;
    uint32_t board_number;
    ms_attempt_state state;
    ms_id game; /* It is set once the board is dealt. */
} ms_attempt;

/* Finds an entrant's attempt at a board or, for board 0, at the first one that is not finished.
 * False where there is no such entrant or board. */
bool ms_challenge_attempt(const ms_challenge *challenge, uint32_t entry_number,
                          uint32_t board_number, ms_attempt *attempt);

/* Finds the next attempt that was dealt, from `*place`, which is 0 at first, and moves `*place`
 * past it. Those of removed entrants are among them. False where there are no more. */
bool ms_challenge_next_dealt(const ms_challenge *challenge, uint32_t *place, ms_attempt *attempt);

/* The same for the attempts in play, of the entrants that have not been removed. */
bool ms_challenge_next_in_play(const ms_challenge *challenge, uint32_t *place, ms_attempt *attempt);

/* The number of the entrant that has this name, as ms_label_compare sees it, or 0. */
uint32_t ms_challenge_find_name(const ms_challenge *challenge, ms_label name);

/* The time from which the challenge is gone, once `next` has been applied. `next` may be NULL. */
int64_t ms_challenge_kept_until(const ms_challenge *challenge, const ms_event *next);

/* Makes the record of an event that has passed its check or, if `event` is NULL, the first record
 * of a challenge that has had no event but `entered`, and `laid` for all its given boards. `*check`
 * comes in as the previous record's checksum, if there is one, and becomes this record's. The
 * caller frees the bytes. NULL for lack of memory. */
uint8_t *ms_challenge_encode(const ms_challenge *challenge, const ms_event *event, uint32_t *check,
                             size_t *size);

/* Plays a record on `*challenge`, or creates the challenge from it if `*challenge` is NULL.
 * `*check` is as above. Fails with MS_DAMAGED or MS_NO_MEMORY, and then nothing is changed. */
ms_result ms_challenge_replay(const uint8_t *bytes, size_t size, ms_challenge **challenge,
                              uint32_t *check);

#endif
