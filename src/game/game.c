/* Plays moves by the rules, and reads a game as it was at any version. The board (board.h) holds
 * the cells as they are now, and the history (history.h) holds how they came to be so. */
#include "minesweeper/game.h"

#include <stdlib.h>
#include <string.h>

#include "game/board.h"
#include "game/history.h"
#include "game/repeats.h"

enum {
    MAX_MARKS = 1000000,
    /* A game is four allocations, at about 16 bytes of overhead each. */
    ALLOCATOR_OVERHEAD = 4 * 16,
};

static const uint32_t unlimited = UINT32_MAX;

struct ms_game {
    ms_settings settings;
    ms_history history;
    int64_t created_at;
    int64_t started_at;
    ms_recording recording;
    ms_stats stats;       /* Set by the move that ends the game. */
    uint32_t mark_moves;  /* How many of the recorded moves are MS_ACTION_FLAG. */
    uint32_t most_opened; /* The limit on `history.opened` while moves are to be brief. */
    uint32_t seen;        /* By the player of the next move, or MS_SEEN_UNSTATED. */
    uint8_t exploded;     /* Mines that went off; a wrong chord can hit several. */
    bool resigned;
    bool laid_by_move;
    bool fixed_layout;
    bool batched; /* Whether the next move is. */
    uint8_t cells[];
};

static ms_board board_of(ms_game *game) {
    return (ms_board){game->settings.grid, game->cells};
}

ms_game *ms_game_new(const ms_settings *settings, const uint8_t *layout, int64_t now) {
    const uint32_t cells = ms_grid_cells(settings->grid);
    ms_game *game = calloc(1, sizeof *game + cells);
    if (!game)
        return NULL;
    game->settings = *settings;
    game->created_at = now;
    game->most_opened = unlimited;
    game->seen = MS_SEEN_UNSTATED;
    ms_history_init(&game->history, cells);
    if (layout) {
        ms_board board = board_of(game);
        ms_board_lay(&board, layout);
        game->fixed_layout = true;
    }
    return game;
}

void ms_game_free(ms_game *game) {
    if (!game)
        return;
    ms_history_close(&game->history);
    free(game);
}

ms_game *ms_game_copy(const ms_game *game) {
    const size_t size = sizeof *game + ms_grid_cells(game->settings.grid);
    ms_game *copy = malloc(size);
    if (!copy)
        return NULL;
    memcpy(copy, game, size);
    if (ms_history_copy(&copy->history, &game->history))
        return copy;
    ms_game_free(copy);
    return NULL;
}

/* What no move changes is not written, since others may be reading it. */
void ms_game_adopt(ms_game *game, ms_game *copy) {
    const ms_history outdated = game->history;
    game->history = copy->history;
    copy->history = outdated;
    game->started_at = copy->started_at;
    game->stats = copy->stats;
    game->mark_moves = copy->mark_moves;
    game->exploded = copy->exploded;
    game->resigned = copy->resigned;
    game->laid_by_move = copy->laid_by_move;
    memcpy(game->cells, copy->cells, ms_grid_cells(game->settings.grid));
}

void ms_game_set_batched(ms_game *game, bool batched) {
    game->batched = batched;
}

void ms_game_set_seen(ms_game *game, uint32_t version) {
    game->seen = version;
}

void ms_game_begin_brief(ms_game *game) {
    game->most_opened = game->history.opened.count + MS_BRIEF_CELLS;
}

void ms_game_end_brief(ms_game *game) {
    game->most_opened = unlimited;
}

static bool may_visit_every_cell(const ms_game *game) {
    return game->most_opened == unlimited || ms_grid_cells(game->settings.grid) <= MS_BRIEF_CELLS;
}

/* The caller has reserved room in the history. */
static void record(ms_game *game, ms_move move, ms_mark previous_mark, int64_t now) {
    const ms_summary before = ms_game_summary_now(game, ms_game_version(game), now);
    ms_history_append(&game->history, move, previous_mark, before.elapsed_ms, game->batched,
                      game->seen);
}

static bool has_ended(const ms_game *game) {
    return ms_status_ended(ms_game_summary(game, ms_game_version(game)).status);
}

static ms_result mark(ms_game *game, ms_move move, int64_t now) {
    const unsigned cover = ms_cell_cover(game->cells[move.cell]);
    if (cover == MS_CELL_OPEN || cover == move.mark)
        return MS_OK;
    if (move.mark != MS_MARK_NONE && game->mark_moves >= ms_game_mark_limit(game->settings.grid))
        return MS_TOO_MANY_MARKS;
    if (!ms_history_reserve(&game->history))
        return MS_NO_MEMORY;

    game->cells[move.cell] = ms_cell_with_cover(game->cells[move.cell], move.mark);
    game->mark_moves++;
    record(game, move, (ms_mark)cover, now);
    return MS_OK;
}

/* Follows the move that ended the game, and takes it back if it fails. */
static ms_result finish(ms_game *game) {
    if (!may_visit_every_cell(game)) {
        ms_game_roll_back(game, ms_game_version(game) - 1);
        return MS_NOT_BRIEF;
    }
    const ms_board board = board_of(game);
    game->stats = ms_board_stats(&board);
    ms_history_truncate(&game->history, ms_game_version(game));
    return MS_OK;
}

static ms_result reveal_or_chord(ms_game *game, ms_move move, const uint8_t *layout, int64_t now) {
    ms_history *history = &game->history;
    ms_board board = board_of(game);
    uint32_t targets[MS_MAX_NEIGHBOURS];
    const unsigned count = ms_board_targets(&board, move, targets);
    if (count == 0)
        return MS_OK;

    const bool first = history->opened.count == 0;
    const bool lays = first && !game->fixed_layout;
    if (lays && !layout)
        return MS_NEEDS_LAYOUT;
    if (lays && !may_visit_every_cell(game))
        return MS_NOT_BRIEF;
    if (!ms_history_reserve(history))
        return MS_NO_MEMORY;
    if (lays) {
        ms_board_lay(&board, layout);
        game->laid_by_move = true;
    }
    if (first)
        game->started_at = now;
    const ms_result result =
        ms_board_open(&board, targets, count, &history->opened, game->most_opened);
    if (result != MS_OK) {
        ms_game_roll_back(game, ms_game_version(game));
        return result;
    }

    move.mark = MS_MARK_NONE;
    record(game, move, MS_MARK_NONE, now);
    for (unsigned i = 0; i < count; i++) {
        if (game->cells[targets[i]] & MS_CELL_MINE)
            game->exploded++;
    }
    return has_ended(game) ? finish(game) : MS_OK;
}

static ms_result resign(ms_game *game, int64_t now) {
    if (game->history.opened.count == 0)
        return MS_NOT_STARTED;
    if (!ms_history_reserve(&game->history))
        return MS_NO_MEMORY;
    record(game, (ms_move){.action = MS_ACTION_RESIGN}, MS_MARK_NONE, now);
    game->resigned = true;
    return finish(game);
}

ms_result ms_game_play(ms_game *game, ms_move move, const uint8_t *layout, int64_t now) {
    if (has_ended(game))
        return MS_GAME_OVER;
    if (move.action == MS_ACTION_FLAG)
        return mark(game, move, now);
    if (move.action == MS_ACTION_RESIGN)
        return resign(game, now);
    return reveal_or_chord(game, move, layout, now);
}

/* Near the limit, the marks are made by themselves and then taken back. Opening cells could only
 * turn some of them into moves that change nothing, so if they pass here they pass in the batch. */
ms_result ms_game_check_marks(ms_game *game, const ms_move *moves, size_t count, size_t *index) {
    if (game->mark_moves + count <= ms_game_mark_limit(game->settings.grid))
        return MS_OK;
    const uint32_t version = ms_game_version(game);
    ms_result result = MS_OK;
    for (size_t i = 0; i < count && result == MS_OK; i++) {
        *index = i;
        if (moves[i].action == MS_ACTION_FLAG)
            result = mark(game, moves[i], game->started_at);
    }
    if (ms_game_version(game) > version)
        ms_game_roll_back(game, version);
    return result;
}

size_t ms_game_most_growth(const ms_game *game, const ms_move *moves, size_t count) {
    bool opens = false;
    for (size_t i = 0; i < count && !opens; i++)
        opens = ms_action_opens_cells(moves[i].action);
    return ms_history_most_growth(&game->history, (uint32_t)count, opens);
}

ms_result ms_game_find_repeats(ms_game *game, const ms_resent *resent, ms_repeats *found) {
    const uint32_t since = resent->since;
    bool reached = since <= ms_game_version(game);
    for (size_t i = 0; i < resent->count; i++)
        reached &= resent->seen[i] <= ms_game_version(game);
    if (!reached)
        return MS_VERSION_CONFLICT;
    if (game->most_opened != unlimited && ms_game_changes_since(game, since) > MS_BRIEF_CELLS)
        return MS_NOT_BRIEF;
    ms_board board = board_of(game);
    *found = (ms_repeats){.next_since = since, .own = {since, since}};
    return ms_find_repeats(&board, &game->history, resent, found);
}

void ms_game_roll_back(ms_game *game, uint32_t version) {
    ms_history *history = &game->history;
    ms_board board = board_of(game);
    for (ms_history_sums undone = ms_history_sums_at(history, version);
         undone.version < ms_game_version(game);) {
        if (ms_history_next(history, &undone).action == MS_ACTION_FLAG)
            game->mark_moves--;
        game->exploded = 0;
        game->resigned = false;
    }
    ms_history_rewind(history, version, 0, ms_grid_cells(board.grid), game->cells);
    ms_history_truncate(history, version);
    if (history->opened.count == 0 && game->laid_by_move) {
        ms_board_unlay(&board);
        game->laid_by_move = false;
    }
}

const ms_settings *ms_game_settings(const ms_game *game) {
    return &game->settings;
}

int64_t ms_game_created_at(const ms_game *game) {
    return game->created_at;
}

bool ms_game_has_fixed_layout(const ms_game *game) {
    return game->fixed_layout;
}

void ms_game_set_recording(ms_game *game, const ms_recording *recording) {
    game->recording = *recording;
}

const ms_recording *ms_game_recording(const ms_game *game) {
    return game->recording.format == MS_NOT_RECORDED ? NULL : &game->recording;
}

uint32_t ms_game_mark_limit(ms_grid grid) {
    const uint32_t limit = 4 * ms_grid_cells(grid) + 1000;
    return limit < MAX_MARKS ? limit : MAX_MARKS;
}

uint32_t ms_game_version(const ms_game *game) {
    return game->history.latest.version;
}

size_t ms_game_bytes(const ms_game *game) {
    return sizeof *game + ms_grid_cells(game->settings.grid) + ms_history_bytes(&game->history) +
           ALLOCATOR_OVERHEAD;
}

ms_summary ms_game_summary(const ms_game *game, uint32_t version) {
    const ms_history_sums sums = ms_history_sums_at(&game->history, version);
    const bool latest = version == ms_game_version(game);
    const uint32_t exploded = latest ? game->exploded : 0;
    const uint32_t safe = ms_grid_cells(game->settings.grid) - game->settings.mines;
    ms_summary summary = {
        .version = version,
        .status = sums.opened == 0 ? MS_STATUS_READY : MS_STATUS_PLAYING,
        .flags = sums.flags,
        .safe_remaining = safe - (sums.opened - exploded),
        .opened = sums.opened,
        .resigned = latest && game->resigned,
        .elapsed_ms = sums.elapsed_ms,
    };
    if (exploded > 0 || summary.resigned) {
        summary.status = MS_STATUS_LOST;
    } else if (summary.safe_remaining == 0) {
        summary.status = MS_STATUS_WON;
        summary.flags = game->settings.mines;
    }
    return summary;
}

ms_summary ms_game_summary_now(const ms_game *game, uint32_t version, int64_t now) {
    ms_summary summary = ms_game_summary(game, version);
    /* The game's clock never runs backwards, even where the machine's does. */
    const int64_t elapsed = now - game->started_at;
    if (summary.status == MS_STATUS_PLAYING && elapsed > summary.elapsed_ms)
        summary.elapsed_ms = elapsed;
    return summary;
}

ms_move ms_game_move(const ms_game *game, uint32_t version) {
    ms_history_sums before = ms_history_sums_at(&game->history, version - 1);
    return ms_history_next(&game->history, &before);
}

bool ms_game_move_is_batched(const ms_game *game, uint32_t version) {
    return ms_history_is_batched(&game->history, version);
}

uint32_t ms_game_move_seen(const ms_game *game, uint32_t version) {
    return ms_history_sums_at(&game->history, version).seen;
}

uint32_t ms_game_move_unseen(const ms_game *game, uint32_t version) {
    const uint32_t unseen = version - 1 - ms_game_move_seen(game, version);
    return unseen > 0 && ms_game_move_is_batched(game, version) ? 0 : unseen;
}

void ms_game_opened(const ms_game *game, uint32_t first, uint32_t count, ms_opened_cell *out) {
    const ms_grid grid = game->settings.grid;
    const ms_cell_list opened = game->history.opened;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = ms_cell_list_at(&opened, first + i);
        out[i] = (ms_opened_cell){
            .at = ms_grid_point(grid, cell),
            .adjacent = game->cells[cell] & MS_CELL_COUNT,
            .mine = game->cells[cell] & MS_CELL_MINE,
        };
    }
}

void ms_game_draw(const ms_game *game, uint32_t version, uint32_t first, uint32_t count,
                  char *out) {
    const ms_status status = ms_game_summary(game, version).status;
    uint8_t *cells = memcpy(out, &game->cells[first], count);
    ms_history_rewind(&game->history, version, first, count, cells);
    for (uint32_t i = 0; i < count; i++)
        out[i] = ms_cell_symbol(cells[i], status);
}

uint32_t ms_game_changes_since(const ms_game *game, uint32_t version) {
    const ms_history_sums then = ms_history_sums_at(&game->history, version);
    return (ms_game_version(game) - version) + (game->history.opened.count - then.opened);
}

void ms_game_layout(const ms_game *game, uint32_t first, uint32_t count, uint8_t *out) {
    for (uint32_t i = 0; i < count; i++)
        out[i] = (game->cells[first + i] & MS_CELL_MINE) != 0;
}

ms_stats ms_game_stats(const ms_game *game) {
    return game->stats;
}
