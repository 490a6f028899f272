/* The records that keep a challenge in a journal. The first holds the settings, and the entrants
 * that were made with them. Each later one holds one event. Numbers are little-endian:
 *
 *     u8   bits 0-3, the kind of record; bits 4-7, the record's format less one
 *     u48  its time, in milliseconds since the Unix epoch
 *          the fields of its kind
 *     u32  check: FNV-1a of the bytes above, continued from the previous record's check
 *
 * These are the kinds and their fields:
 *
 *     0 created   u16 width, u16 height, u16 mines, u8 first_click, u8 logic or 0,
 *                 u8 the sum of 1 (no_guess), 2 (same_boards), 4 (hints_allowed),
 *                 8 (open_entry) and 16 (given boards), u16 the start's cell, u16 boards,
 *                 u32 duration_seconds, the title;
 *                 with given boards, for each of them, u16 its start's cell and its layout;
 *                 and the fields of `entered` once for each entrant
 *     1 entered   u32 a random stamp, which the entry's id holds too, u8 by_owner, the name
 *     2 laid      u16 board_number, u8 solver, the layout
 *     3 dealt     u16 entry_number, u16 board_number, u8 solver, the 16 bytes of the game's id
 *     4 finished  u16 entry_number, u16 board_number, u8 0 (lost), 1 (won) or 2 (resigned),
 *                 u16 opened, u48 elapsed_ms; the record's time is when the game ended
 *     5 removed   u16 entry_number
 *     6 closed    no fields; the owner has closed the challenge
 *     7 settled   no fields; it has closed, and every game that ended before that is counted
 *
 * A layout is a bit for each cell, as in a game's record.
 *
 * A title or a name is a u16 length and that many bytes of UTF-8. `solver` says how the solver did
 * on the board: 0 unknown, 1 lost or 2 won. Entries are numbered in the order of their records.
 * Only a challenge that draws its same_boards has `laid`, which keeps a board the same on every
 * server and in every release. The first record is version 0, and each later one raises the version
 * by one.
 *
 * Stored challenges depend on these bytes. An unknown kind, option or value is refused as
 * damaged, so a new one can be added in the same format. Any other change needs a new format, and
 * records of every earlier format must still be read. */
#include <stdlib.h>
#include <string.h>

#include "challenge/state.h"
#include "minesweeper/bytes.h"

enum {
    CREATED = 0,

    NO_GUESS = 1,
    SAME_BOARDS = 2,
    HINTS_ALLOWED = 4,
    OPEN_ENTRY = 8,
    GIVEN_BOARDS = 16,

    WON = 1,
    RESIGNED = 2,

    TIME_SIZE = 6,
    CHECK_SIZE = 4,
    MAX_FIXED_SIZE = 32, /* Of any record, without its title, its entrants and its layouts. */
    MAX_ENTRANT_SIZE = 4 + 1 + 2 + MS_MAX_NAME_BYTES,
};

static uint32_t cells_of(const ms_challenge *challenge) {
    return ms_grid_cells(challenge->settings.game.grid);
}

static unsigned options_of(const ms_challenge_settings *settings) {
    return (settings->game.no_guess ? NO_GUESS : 0U) | (settings->same_boards ? SAME_BOARDS : 0U) |
           (settings->hints_allowed ? HINTS_ALLOWED : 0U) |
           (settings->open_entry ? OPEN_ENTRY : 0U) | (settings->given_boards ? GIVEN_BOARDS : 0U);
}

static uint8_t *put_block(uint8_t *out, const void *bytes, size_t size) {
    memcpy(out, bytes, size);
    return out + size;
}

static uint8_t *put_label(uint8_t *out, ms_label label) {
    return put_block(ms_bytes_put(out, label.length, 2), label.text, label.length);
}

static uint8_t *put_entrant(uint8_t *out, uint32_t stamp, bool by_owner, ms_label name) {
    out = ms_bytes_put(out, stamp, 4);
    out = ms_bytes_put(out, by_owner, 1);
    return put_label(out, name);
}

static uint8_t *put_creation(uint8_t *out, const ms_challenge *challenge) {
    const ms_challenge_settings *settings = &challenge->settings;
    out = ms_bytes_put(out, CREATED, 1);
    out = ms_bytes_put(out, (uint64_t)challenge->created_at, TIME_SIZE);
    out = ms_bytes_put(out, settings->game.grid.width, 2);
    out = ms_bytes_put(out, settings->game.grid.height, 2);
    out = ms_bytes_put(out, settings->game.mines, 2);
    out = ms_bytes_put(out, settings->game.first_click, 1);
    out = ms_bytes_put(out, settings->game.logic, 1);
    out = ms_bytes_put(out, options_of(settings), 1);
    out = ms_bytes_put(out, settings->start, 2);
    out = ms_bytes_put(out, settings->boards, 2);
    out = ms_bytes_put(out, settings->duration_seconds, 4);
    out = put_label(out, settings->title);
    const ms_laid_board *boards = challenge->boards.items;
    for (uint32_t i = 0; i < challenge->boards.count; i++) {
        out = ms_bytes_put(out, boards[i].start, 2);
        out = put_block(out, boards[i].mines, ms_packed_size(cells_of(challenge)));
    }
    for (uint32_t i = 0; i < challenge->entrant_count; i++) {
        const ms_entrant *entrant = challenge->entrants[i];
        out = put_entrant(out, entrant->stamp, entrant->by_owner, entrant->name);
    }
    return out;
}

static uint8_t *put_event(uint8_t *out, const ms_challenge *challenge, const ms_event *event) {
    out = ms_bytes_put(out, event->kind, 1);
    out = ms_bytes_put(out, (uint64_t)event->at, TIME_SIZE);
    switch (event->kind) {
    case MS_EVENT_ENTERED:
        return put_entrant(out, event->stamp, event->by_owner, event->name);
    case MS_EVENT_LAID:
        out = ms_bytes_put(out, event->board_number, 2);
        out = ms_bytes_put(out, event->solver, 1);
        return put_block(out, event->mines, ms_packed_size(cells_of(challenge)));
    case MS_EVENT_DEALT:
        out = ms_bytes_put(out, event->entry_number, 2);
        out = ms_bytes_put(out, event->board_number, 2);
        out = ms_bytes_put(out, event->solver, 1);
        return put_block(out, event->game.bytes, MS_ID_BYTES);
    case MS_EVENT_FINISHED:
        out = ms_bytes_put(out, event->entry_number, 2);
        out = ms_bytes_put(out, event->board_number, 2);
        out = ms_bytes_put(out, event->resigned ? RESIGNED : event->won, 1);
        out = ms_bytes_put(out, event->opened, 2);
        return ms_bytes_put(out, (uint64_t)event->elapsed_ms, TIME_SIZE);
    case MS_EVENT_REMOVED:
        return ms_bytes_put(out, event->entry_number, 2);
    case MS_EVENT_CLOSED:
    case MS_EVENT_SETTLED:
        break;
    }
    return out;
}

uint8_t *ms_challenge_encode(const ms_challenge *challenge, const ms_event *event, uint32_t *check,
                             size_t *size) {
    const size_t board_size = 2 + ms_packed_size(cells_of(challenge));
    const size_t most_else = event ? MAX_ENTRANT_SIZE + board_size
                                   : MS_MAX_TITLE_BYTES +
                                         (size_t)challenge->entrant_count * MAX_ENTRANT_SIZE +
                                         challenge->boards.count * board_size;
    uint8_t *bytes = malloc(MAX_FIXED_SIZE + most_else);
    if (!bytes)
        return NULL;
    uint8_t *end = event ? put_event(bytes, challenge, event) : put_creation(bytes, challenge);
    *check = ms_bytes_check(event ? *check : MS_FIRST_CHECK, bytes, (size_t)(end - bytes));
    *size = (size_t)(ms_bytes_put(end, *check, CHECK_SIZE) - bytes);
    return bytes;
}

/* Each function below that returns a bool returns false where no server could have written what it
 * reads. One that has run past the end reads zeros, and its caller checks `overrun`. */

static uint32_t take_u16(ms_reader *in) {
    return (uint32_t)ms_bytes_take(in, 2);
}

static bool take_bool(ms_reader *in, bool *value) {
    const uint64_t byte = ms_bytes_take(in, 1);
    *value = byte;
    return byte <= 1;
}

static bool take_solver(ms_reader *in, ms_event *event) {
    const uint64_t byte = ms_bytes_take(in, 1);
    event->solver = (ms_solver_outcome)byte;
    return byte <= MS_SOLVER_WON;
}

/* It may be empty. This asks only what every writer of a reply relies on, and not all that
 * ms_label_clean does, so that a stricter rule for new names cannot shut out a stored challenge. */
static bool take_label(ms_reader *in, size_t max_bytes, ms_label *label) {
    label->length = take_u16(in);
    label->text = (const char *)ms_bytes_skip(in, label->length);
    if (!label->text || label->length > max_bytes)
        return false;
    const char *end = label->text + label->length;
    for (const char *next = label->text; next < end;) {
        if (ms_label_take_character(&next, end) < ' ')
            return false;
    }
    return true;
}

/* Two names that differed when they were recorded may count as one under a later Unicode. */
static bool take_entrant(ms_reader *in, ms_event *event) {
    event->recorded = true;
    event->stamp = (uint32_t)ms_bytes_take(in, 4);
    return take_bool(in, &event->by_owner) && take_label(in, MS_MAX_NAME_BYTES, &event->name) &&
           event->name.length > 0;
}

static bool take_layout(ms_reader *in, const ms_challenge *challenge, ms_event *event) {
    const uint32_t cells = cells_of(challenge);
    const size_t size = ms_packed_size(cells);
    event->mines = ms_bytes_skip(in, size);
    if (!event->mines)
        return false;
    uint32_t mines = 0;
    for (size_t i = 0; i < size; i++)
        mines += (uint32_t)__builtin_popcount(event->mines[i]);
    const bool spare_bits_clear = cells % 8 == 0 || event->mines[size - 1] >> cells % 8 == 0;
    return mines == challenge->settings.game.mines && spare_bits_clear && event->start < cells &&
           !ms_packed_has_mine(event->mines, event->start);
}

static bool take_game(ms_reader *in, ms_event *event) {
    const uint8_t *bytes = ms_bytes_skip(in, MS_ID_BYTES);
    if (bytes)
        memcpy(event->game.bytes, bytes, MS_ID_BYTES);
    return bytes != NULL;
}

/* The record leaves out the game's id, since `dealt` has given it. */
static bool take_result(ms_reader *in, const ms_challenge *challenge, ms_event *event) {
    ms_attempt attempt;
    const uint64_t ending = ms_bytes_take(in, 1);
    event->won = ending == WON;
    event->resigned = ending == RESIGNED;
    if (ending > RESIGNED ||
        !ms_challenge_attempt(challenge, event->entry_number, event->board_number, &attempt))
        return false;
    event->game = attempt.game;
    event->opened = take_u16(in);
    event->elapsed_ms = (int64_t)ms_bytes_take(in, TIME_SIZE);
    const uint32_t safe = cells_of(challenge) - challenge->settings.game.mines;
    return event->won ? event->opened == safe : event->opened < safe;
}

static bool take_event(ms_reader *in, const ms_challenge *challenge, ms_event *event) {
    switch (event->kind) {
    case MS_EVENT_ENTERED:
        return take_entrant(in, event);
    case MS_EVENT_LAID:
        event->board_number = take_u16(in);
        event->start = challenge->settings.start;
        return take_solver(in, event) && take_layout(in, challenge, event);
    case MS_EVENT_DEALT:
        event->entry_number = take_u16(in);
        event->board_number = take_u16(in);
        return take_solver(in, event) && take_game(in, event);
    case MS_EVENT_FINISHED:
        event->entry_number = take_u16(in);
        event->board_number = take_u16(in);
        return take_result(in, challenge, event);
    case MS_EVENT_REMOVED:
        event->entry_number = take_u16(in);
        return true;
    case MS_EVENT_CLOSED:
    case MS_EVENT_SETTLED:
        return true;
    }
    return false;
}

static bool is_sound_game(const ms_settings *game) {
    const uint32_t cells = ms_grid_cells(game->grid);
    return game->grid.width <= MS_MAX_SIDE && game->grid.height <= MS_MAX_SIDE &&
           cells <= MS_MAX_CHALLENGE_CELLS && game->mines < cells &&
           game->first_click <= MS_FIRST_CLICK_SAFE &&
           game->logic <= (game->no_guess ? MS_LOGIC_HARD : MS_LOGIC_NONE);
}

static bool take_settings(ms_reader *in, ms_challenge_settings *settings) {
    ms_settings *game = &settings->game;
    game->grid.width = take_u16(in);
    game->grid.height = take_u16(in);
    game->mines = take_u16(in);
    game->first_click = (ms_first_click)ms_bytes_take(in, 1);
    game->logic = (ms_logic)ms_bytes_take(in, 1);
    const uint64_t options = ms_bytes_take(in, 1);
    game->no_guess = options & NO_GUESS;
    settings->same_boards = options & SAME_BOARDS;
    settings->hints_allowed = options & HINTS_ALLOWED;
    settings->open_entry = options & OPEN_ENTRY;
    settings->given_boards = options & GIVEN_BOARDS;
    settings->start = take_u16(in);
    settings->boards = take_u16(in);
    settings->duration_seconds = (uint32_t)ms_bytes_take(in, 4);
    return take_label(in, MS_MAX_TITLE_BYTES, &settings->title) && is_sound_game(game) &&
           options == options_of(settings) && settings->start < ms_grid_cells(game->grid) &&
           settings->boards >= 1 && settings->boards <= MS_MAX_BOARDS &&
           settings->duration_seconds >= 1 &&
           settings->duration_seconds <= MS_MAX_CHALLENGE_SECONDS;
}

/* Only events that passed their check were recorded, so each must pass it again. */
static ms_result play_again(ms_challenge *challenge, const ms_event *event) {
    const ms_result result = ms_challenge_play(challenge, event);
    return result == MS_OK || result == MS_NO_MEMORY ? result : MS_DAMAGED;
}

static ms_result replay_creation(ms_reader *in, int64_t at, ms_challenge **out) {
    ms_challenge_settings settings = {0};
    if (!take_settings(in, &settings))
        return MS_DAMAGED;
    ms_challenge *challenge = ms_challenge_new(&settings, at);
    ms_result result = challenge ? MS_OK : MS_NO_MEMORY;
    const uint32_t given = settings.given_boards ? settings.boards : 0;
    for (uint32_t number = 1; result == MS_OK && number <= given; number++) {
        ms_event event = {MS_EVENT_LAID, .at = at, .board_number = number, .start = take_u16(in)};
        result = take_layout(in, challenge, &event) ? play_again(challenge, &event) : MS_DAMAGED;
    }
    while (result == MS_OK && in->left > 0) {
        ms_event event = {MS_EVENT_ENTERED, .at = at};
        result = take_entrant(in, &event) ? play_again(challenge, &event) : MS_DAMAGED;
    }
    if (result == MS_OK)
        *out = challenge;
    else
        ms_challenge_free(challenge);
    return result;
}

ms_result ms_challenge_replay(const uint8_t *bytes, size_t size, ms_challenge **challenge,
                              uint32_t *check) {
    static const int64_t latest_time = MS_YEAR_10000_MS - MS_MAX_CHALLENGE_SECONDS * INT64_C(1000);
    if (size < CHECK_SIZE)
        return MS_DAMAGED;
    ms_reader in = {.next = bytes, .left = size - CHECK_SIZE};
    ms_reader tail = {.next = bytes + in.left, .left = CHECK_SIZE};
    const uint32_t next_check =
        ms_bytes_check(*challenge ? *check : MS_FIRST_CHECK, in.next, in.left);
    /* In format 1 the first byte is just the kind, so any later format reads as an unknown kind. */
    const uint64_t kind = ms_bytes_take(&in, 1);
    const int64_t at = (int64_t)ms_bytes_take(&in, TIME_SIZE);
    if (ms_bytes_take(&tail, CHECK_SIZE) != next_check || at >= latest_time)
        return MS_DAMAGED;

    ms_event event = {(ms_event_kind)kind, .at = at};
    ms_result result = MS_DAMAGED;
    if (!*challenge && kind == CREATED)
        result = replay_creation(&in, at, challenge);
    else if (*challenge && take_event(&in, *challenge, &event) && !in.overrun && in.left == 0)
        result = play_again(*challenge, &event);
    if (result == MS_OK)
        *check = next_check;
    return result;
}
