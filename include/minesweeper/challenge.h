/* A challenge is a series of boards that many entrants play once each. It is its settings and its
 * events, as a game is its settings and its moves. The standings and the results are what those add
 * up to, and this header reads them. challenge_events.h changes them.
 *
 * An entrant is the person or program behind one of the API's entries. Entrants and boards are
 * numbered from 1. A challenge has no lock and reads no clock. Times are milliseconds since the
 * Unix epoch. */
#ifndef MINESWEEPER_CHALLENGE_H
#define MINESWEEPER_CHALLENGE_H

#include "minesweeper/id.h"
#include "minesweeper/layout.h"
#include "minesweeper/result.h"

enum {
    MS_MAX_CHALLENGE_CELLS = 10000,
    MS_MAX_BOARDS = 10000,
    MS_MAX_ENTRANTS = 10000,  /* Those that were removed count too. */
    MS_MAX_ATTEMPTS = 100000, /* Entrants times boards. */
    MS_MAX_FIRST_NAMES = 1000,
    MS_MAX_CHALLENGE_SECONDS = 180 * 24 * 60 * 60,
    MS_CHALLENGE_KEPT_SECONDS = 30 * 24 * 60 * 60, /* After it has closed. */

    MS_MAX_NAME_CHARACTERS = 32,
    MS_MAX_TITLE_CHARACTERS = 80,
    MS_MAX_NAME_BYTES = 4 * MS_MAX_NAME_CHARACTERS,
    MS_MAX_TITLE_BYTES = 4 * MS_MAX_TITLE_CHARACTERS,
};

typedef struct ms_challenge ms_challenge;

/* A name or a title in UTF-8, which need not end in a NUL. */
typedef struct {
    const char *text;
    size_t length;
} ms_label;

typedef enum {
    MS_LABEL_OK,
    MS_LABEL_EMPTY,
    MS_LABEL_INVISIBLE, /* It has only characters that show nothing. */
    MS_LABEL_TOO_LONG,
    MS_LABEL_HAS_CONTROL, /* A control character, or a separator of lines or paragraphs. */
    MS_LABEL_NOT_UTF8,
} ms_label_fault;

/* Without the white space of any script at its ends. */
ms_label ms_label_trim(ms_label label);

/* Trims `label`, and judges what is left. Every name and title that the other calls take has passed
 * through this. */
ms_label_fault ms_label_clean(ms_label *label, size_t max_characters);

/* Reads the character at `*next`, and moves past it. Returns -1 where it is not sound UTF-8. */
int32_t ms_label_take_character(const char **next, const char *end);

/* A total order of names, in which those tie that differ only in case, in Unicode's normal form, in
 * characters that show nothing, or in the kind and number of their spaces. */
int ms_label_compare(ms_label a, ms_label b);

typedef struct {
    ms_label title;   /* Its length is 0 for none. */
    ms_settings game; /* Of every board. It is not seeded, and its first click is protected. */
    uint32_t start;   /* The cell that is revealed as a board is dealt, unless it is given. */
    uint32_t boards;
    uint32_t duration_seconds;
    bool same_boards;
    bool given_boards; /* The owner gave every layout, each with its own start. */
    bool hints_allowed;
    bool open_entry;
} ms_challenge_settings;

/* Who is asking. All zeros is anyone who has the challenge's own id. */
typedef struct {
    bool owner;
    uint32_t entry_number; /* 0 unless it is an entrant. */
    uint32_t stamp;        /* Tells that entrant from another with its number, after a restore. */
} ms_viewer;

typedef struct {
    int64_t created_at;
    int64_t closes_at; /* Or when the owner closed it. */
    bool closed;
    bool settled;         /* It has recorded that it is closed, and takes no more results. */
    uint32_t entry_count; /* Without those that were removed. */
} ms_challenge_summary;

/* A row of the standings. It holds only what its viewer may see. */
typedef struct {
    const char *name; /* It ends in a NUL, and lasts as long as the challenge, with no lock. */
    int64_t elapsed_ms;
    uint32_t entry_number;
    uint32_t stamp; /* For sealing the entrant's id, and never to be shown. */
    uint32_t rank;
    uint32_t finished;
    uint32_t won;
    uint32_t solver_wins;
    uint32_t opened;
    ms_id latest_game; /* A game's own id gives the right to play: show only its watch id. */
    ms_id game_in_play;
    bool shows_id; /* The viewer is the owner, and made this entry. */
    bool shows_solver_wins;
    bool shows_latest_game;
    bool has_game_in_play; /* For ms_play_progress alone. */
} ms_standing;

/* Whether following the hints wins a board. The values are stored in journals. */
typedef enum {
    MS_SOLVER_UNKNOWN = 0, /* It took too much work to find out. */
    MS_SOLVER_LOST = 1,
    MS_SOLVER_WON = 2,
} ms_solver_outcome;

/* The result of one finished game. */
typedef struct {
    const char *name; /* As in ms_standing. */
    uint32_t entry_number;
    uint32_t board_number;
    bool won;
    bool resigned;
    uint32_t opened;
    int64_t elapsed_ms;
    ms_solver_outcome solver;
    ms_id game; /* Show only its watch id. */
} ms_game_result;

/* A board that all entrants share. */
typedef struct {
    uint32_t board_number;
    uint32_t start;
    const uint8_t *mines; /* Packed as in bytes.h. They last as long as the challenge. */
    ms_solver_outcome solver;
    bool solver_has_played; /* False for a given board until it is first dealt. */
} ms_shared_board;

/* Which results to read, and how far the reading has come. */
typedef struct {
    uint32_t entry_number; /* 0 for every entrant's. */
    uint32_t skip;         /* So many are passed over first. */
    uint32_t place;        /* 0 at first. */
} ms_results_cursor;

/* These never change, so they need no lock. The title ends in a NUL. */
const ms_challenge_settings *ms_challenge_settings_of(const ms_challenge *challenge);

ms_challenge_summary ms_challenge_summarise(const ms_challenge *challenge, int64_t now);

/* Whether an entrant has this number, and has not been removed. */
bool ms_challenge_has_entrant(const ms_challenge *challenge, uint32_t entry_number);

/* False where the viewer is an entrant that the challenge does not have, or has removed. */
bool ms_challenge_knows(const ms_challenge *challenge, ms_viewer viewer);

/* Writes up to `limit` rows in the order of rank, from row `offset`, and returns how many. Entrants
 * that tie are in the order in which they entered. The time taken does not depend on `offset`. */
uint32_t ms_challenge_standings(const ms_challenge *challenge, ms_viewer viewer, int64_t now,
                                uint32_t offset, uint32_t limit, ms_standing *rows);

/* Writes one entrant's row. False where there is no such entrant. */
bool ms_challenge_standing(const ms_challenge *challenge, ms_viewer viewer, int64_t now,
                           uint32_t entry_number, ms_standing *row);

/* Finds the shared board with this number or, if that has not been laid, the next one that has.
 * False where there is none. Only the owner may be shown it. */
bool ms_challenge_board_from(const ms_challenge *challenge, uint32_t board_number,
                             ms_shared_board *board);

/* How many results the viewer may see of one entrant, or with 0 of them all. */
uint32_t ms_challenge_count_results(const ms_challenge *challenge, ms_viewer viewer, int64_t now,
                                    uint32_t entry_number);

/* Writes the next results that the viewer may see, by entrant and then by board, and returns how
 * many. Fewer than `limit` means that there are no more. The challenge may change between two
 * calls, and still no result is given twice:
 *
 *     ms_results_cursor cursor = {.skip = offset};
 *     while ((count = ms_challenge_results(challenge, viewer, now, &cursor, 50, rows)) > 0)
 *         ... */
uint32_t ms_challenge_results(const ms_challenge *challenge, ms_viewer viewer, int64_t now,
                              ms_results_cursor *cursor, uint32_t limit, ms_game_result *rows);

#endif
