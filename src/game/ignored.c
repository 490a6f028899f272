/* Finds why a move changed nothing. */
#include "minesweeper/ignored.h"

static char symbol_at(const ms_game *game, uint32_t cell) {
    char symbol;
    ms_game_draw(game, ms_game_version(game), cell, 1, &symbol);
    return symbol;
}

static unsigned count_around(const ms_game *game, uint32_t cell, char symbol) {
    uint32_t around[MS_MAX_NEIGHBOURS];
    unsigned count = 0;
    for (unsigned i = ms_grid_neighbours(ms_game_settings(game)->grid, cell, around); i-- > 0;)
        count += symbol_at(game, around[i]) == symbol;
    return count;
}

static ms_ignored_reason reason_for(const ms_game *game, ms_move move, char symbol) {
    const bool open = symbol >= '0' && symbol <= '8';
    if (move.action == MS_ACTION_CHORD) {
        if (!open)
            return MS_IGNORED_NOT_OPEN;
        return count_around(game, move.cell, MS_SYMBOL_HIDDEN) == 0 ? MS_IGNORED_NOTHING_TO_OPEN
                                                                    : MS_IGNORED_WRONG_FLAG_COUNT;
    }
    if (open)
        return MS_IGNORED_ALREADY_OPEN;
    if (move.action == MS_ACTION_REVEAL)
        return MS_IGNORED_MARKED;
    return move.mark == MS_MARK_NONE ? MS_IGNORED_NO_MARK : MS_IGNORED_ALREADY_MARKED;
}

void ms_ignored_note(ms_ignored *ignored, const ms_game *game, ms_move move, size_t index) {
    if (ignored->count++ >= MS_MAX_LISTED_IGNORED)
        return;
    const char symbol = symbol_at(game, move.cell);
    ignored->listed[ignored->count - 1] = (ms_ignored_move){
        .index = (uint32_t)index,
        .cell = move.cell,
        .reason = (uint8_t)reason_for(game, move, symbol),
        .symbol = symbol,
        .flags = (uint8_t)count_around(game, move.cell, MS_SYMBOL_FLAG),
    };
}
