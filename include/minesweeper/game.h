/* The rules. A game is its settings, its layout and its moves.
 *
 * Every reader names a version and gets the game as it was then, whatever has been played since.
 * So a long reply can be written piece by piece while play goes on, and a move that is applied
 * but not yet safely recorded stays invisible.
 *
 * A game has no lock and reads no clock. Times are milliseconds since the Unix epoch. */
#ifndef MINESWEEPER_GAME_H
#define MINESWEEPER_GAME_H

#include <stddef.h>

#include "minesweeper/layout.h"
#include "minesweeper/result.h"

typedef struct ms_game ms_game;

/* Work on this many cells takes about a millisecond at most, so others may be kept waiting for it.
 */
enum {
    MS_BRIEF_CELLS = 65536
};

enum {
    MS_MAX_UNSEEN = 255 /* A journal keeps the count in one byte. */
};

#define MS_SEEN_UNSTATED UINT32_MAX

typedef enum {
    MS_STATUS_READY,
    MS_STATUS_PLAYING,
    MS_STATUS_WON,
    MS_STATUS_LOST,
    MS_STATUS_COUNT,
} ms_status;

/* The values of actions and marks are stored in journals. */
typedef enum {
    MS_ACTION_REVEAL = 0,
    MS_ACTION_CHORD = 1,
    MS_ACTION_FLAG = 2,
    MS_ACTION_RESIGN = 3,
} ms_action;

typedef enum {
    MS_MARK_NONE = 0,
    MS_MARK_FLAG = 1,
    MS_MARK_QUESTION = 2,
} ms_mark;

typedef struct {
    ms_action action;
    ms_mark mark;  /* Read for MS_ACTION_FLAG only. */
    uint32_t cell; /* 0 for MS_ACTION_RESIGN. */
} ms_move;

/* The game just after one of its moves, or at version 0. */
typedef struct {
    uint32_t version;
    ms_status status;
    uint32_t flags;
    uint32_t safe_remaining;
    uint32_t opened; /* Cells opened so far: an offset for ms_game_opened. */
    bool resigned;   /* It was lost by giving up, and no mine went off. */
    int64_t elapsed_ms;
} ms_summary;

typedef struct {
    ms_point at;
    uint8_t adjacent;
    bool mine;
} ms_opened_cell;

/* The values are stored in journals. */
typedef enum {
    MS_NOT_RECORDED = 0,
    MS_RECORDING_JSON = 1, /* This server's own. */
    MS_RECORDING_AVF = 2,
    MS_RECORDING_RMV = 3,
    MS_RECORDING_EVF = 4,
    MS_RECORDING_RAWVF = 5,
} ms_recording_format;

/* The longest game that a recording may hold: 30 years. */
#define MS_MAX_RECORDED_MS (INT64_C(30) * 365 * 24 * 60 * 60 * 1000)

/* What a game that was made from a recording keeps of it. The clicks include those that did
 * nothing. Every game has room for one, so it is kept small. */
typedef struct {
    uint32_t left_clicks;
    uint32_t right_clicks;
    uint32_t double_clicks;
    uint8_t format;   /* An ms_recording_format. */
    bool mines_moved; /* They could move during play, and the layout is the last one. */
} ms_recording;

/* Moves that an earlier request may have carried too. */
typedef struct {
    const ms_move *moves;
    const uint32_t *seen; /* For each move, the version that its author saw. */
    size_t count;
    uint32_t since; /* None of the moves is recorded at this version or before it. */
} ms_resent;

/* The recorded moves that took a game from one version to another. */
typedef struct {
    uint32_t from;
    uint32_t to;
} ms_version_range;

/* The moves at the front of a request that need not be made again. */
typedef struct {
    size_t count;
    uint32_t next_since;  /* The `since` of a request that leaves them out. */
    ms_version_range own; /* The latest of them that are recorded with no other move in between. */
} ms_repeats;

/* Adds later moves to a range. If other moves lie in between, the range starts afresh. */
static inline void ms_version_range_extend(ms_version_range *range, uint32_t from, uint32_t to) {
    if (from < to)
        *range = (ms_version_range){from == range->to ? range->from : from, to};
}

/* Other programs record the mouse, so their clicks are known. */
static inline bool ms_recording_is_of_mouse(const ms_recording *recording) {
    return recording->format > MS_RECORDING_JSON;
}

static inline bool ms_status_ended(ms_status status) {
    return status == MS_STATUS_WON || status == MS_STATUS_LOST;
}

static inline bool ms_action_opens_cells(ms_action action) {
    return action == MS_ACTION_REVEAL || action == MS_ACTION_CHORD;
}

/* Makes a game with a copy of `layout`. If `layout` is NULL, the mines are laid by the first reveal
 * instead. Returns NULL for lack of memory. */
ms_game *ms_game_new(const ms_settings *settings, const uint8_t *layout, int64_t now);
void ms_game_free(ms_game *game);

/* Makes a move on a cell of the board. One that changes nothing is MS_OK and is not recorded.
 * `layout` may be NULL, and is copied only if this move lays the mines.
 * Fails with MS_GAME_OVER, MS_NOT_STARTED, MS_NEEDS_LAYOUT, MS_TOO_MANY_MARKS, MS_NOT_BRIEF or
 * MS_NO_MEMORY. */
ms_result ms_game_play(ms_game *game, ms_move move, const uint8_t *layout, int64_t now);

/* Says whether the moves from now on are batched, which is false at first. A batched move came in
 * the same request as the recorded move before it, so the player had not seen what that one did.
 * A game's first move is batched if it came with the game's creation. */
void ms_game_set_batched(ms_game *game, bool batched);

/* Gives the version that the player saw on choosing the moves from now on. With MS_SEEN_UNSTATED,
 * as at first, that is the version before their batch. No move counts as having seen less than the
 * move before it, so a review only ever adds to its board. Nor does one that starts a batch count
 * as having missed more than MS_MAX_UNSEEN moves. */
void ms_game_set_seen(ms_game *game, uint32_t version);

/* Between these two, moves may open MS_BRIEF_CELLS cells in all. One that would open more fails
 * with MS_NOT_BRIEF. On a larger board than that, so does one that lays the mines or ends the game,
 * since those go through every cell. */
void ms_game_begin_brief(ms_game *game);
void ms_game_end_brief(ms_game *game);

/* Long moves can be made on a copy while others read the game. The first returns NULL for lack of
 * memory. The second is brief: it gives `game` the moves of its copy, which is then fit only to be
 * freed. */
ms_game *ms_game_copy(const ms_game *game);
void ms_game_adopt(ms_game *game, ms_game *copy);

/* These two judge moves before they are made, by what a player can see, so that refusing the moves
 * gives nothing away. The first fails with MS_TOO_MANY_MARKS if the marks among them would pass the
 * limit with no cell opened in between, and then sets `*index` to the move that does. It may also
 * fail with MS_NO_MEMORY. The second returns the most that they can add to ms_game_bytes. */
ms_result ms_game_check_marks(ms_game *game, const ms_move *moves, size_t count, size_t *index);
size_t ms_game_most_growth(const ms_game *game, const ms_move *moves, size_t count);

/* Finds the repeats by the rule in game/repeats.h, in time proportional to the moves and to
 * ms_game_changes_since. Fails with MS_NOT_BRIEF, or with MS_VERSION_CONFLICT if the game has not
 * reached a version that is named. So it does if a cell was chosen as the first to open, which is
 * safe, and a move that is not among these has opened the board. */
ms_result ms_game_find_repeats(ms_game *game, const ms_resent *resent, ms_repeats *found);

/* Undoes every move after `version`, and the laying of the mines if one of them laid them. */
void ms_game_roll_back(ms_game *game, uint32_t version);

/* What these three return stays the same for the life of a game. */
const ms_settings *ms_game_settings(const ms_game *game);
int64_t ms_game_created_at(const ms_game *game);
bool ms_game_has_fixed_layout(const ms_game *game);

/* The first is for a game that has ended and that nobody else can read yet. The second returns
 * NULL for a game that was played here. */
void ms_game_set_recording(ms_game *game, const ms_recording *recording);
const ms_recording *ms_game_recording(const ms_game *game);

/* How many changes of mark a game on this grid may record. After that, marks can only be
 * removed. */
uint32_t ms_game_mark_limit(ms_grid grid);

uint32_t ms_game_version(const ms_game *game);

/* The heap that the game holds, with the allocator's overhead. */
size_t ms_game_bytes(const ms_game *game);

ms_summary ms_game_summary(const ms_game *game, uint32_t version);

/* As ms_game_summary, but if the game was being played at `version`, `elapsed_ms` runs up to
 * `now`. */
ms_summary ms_game_summary_now(const ms_game *game, uint32_t version, int64_t now);

/* The move that led to `version`, which is at least 1. */
ms_move ms_game_move(const ms_game *game, uint32_t version);
bool ms_game_move_is_batched(const ms_game *game, uint32_t version);

/* The version that the move's player saw. A move is batched only if that is the same as for the
 * move before it. The second is how many moves lie in between, or 0 for a batched move. */
uint32_t ms_game_move_seen(const ms_game *game, uint32_t version);
uint32_t ms_game_move_unseen(const ms_game *game, uint32_t version);

/* Writes `count` cells in the order they opened, from offset `first`. */
void ms_game_opened(const ms_game *game, uint32_t first, uint32_t count, ms_opened_cell *out);

/* Writes the symbols of `count` cells from cell `first`, as the player saw them at `version`. */
void ms_game_draw(const ms_game *game, uint32_t version, uint32_t first, uint32_t count, char *out);

/* The moves made and the cells opened since `version`. Each drawing of that version goes through
 * them all, however few cells it draws. */
uint32_t ms_game_changes_since(const ms_game *game, uint32_t version);

/* Writes `count` bytes of the layout from cell `first`. The mines must have been laid. */
void ms_game_layout(const ms_game *game, uint32_t first, uint32_t count, uint8_t *out);

/* The openings and the 3BV of the board. The game must have ended. */
ms_stats ms_game_stats(const ms_game *game);

#endif
