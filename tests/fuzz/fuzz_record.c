/* A chain of journal records, each a byte of length and then its bytes. The checksum is added
 * here, since no mutation would find it.
 *
 * A refused record changes nothing. A taken one leaves a board that agrees with its layout, and
 * when written out again it takes a second copy of the game to the same place. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

#include "store/record.h"

enum {
    CHECK_SIZE = 4
};

typedef struct {
    ms_game *game;
    ms_deal *deal;
    ms_journal_position end;
} chain;

static ms_result apply(chain *to, const uint8_t *bytes, size_t size, int64_t *at) {
    const ms_result result = ms_record_apply(bytes, size, &to->game, &to->deal, &to->end.check, at);
    to->end.version = to->game ? ms_game_version(to->game) : 0;
    return result;
}

static uint8_t *with_checksum(const chain *after, const uint8_t *bytes, size_t size) {
    uint8_t *record = malloc(size + CHECK_SIZE);
    assert(record);
    uint32_t check = after->game ? after->end.check : 2166136261U;
    for (size_t i = 0; i < size; i++) {
        record[i] = bytes[i];
        check = (check ^ bytes[i]) * 16777619U;
    }
    for (size_t i = 0; i < CHECK_SIZE; i++)
        record[size + i] = (uint8_t)(check >> 8 * i);
    return record;
}

static char *draw(const ms_game *game) {
    const uint32_t cells = ms_grid_cells(ms_game_settings(game)->grid);
    char *board = calloc(cells + 1, 1);
    assert(board);
    ms_game_draw(game, ms_game_version(game), 0, cells, board);
    return board;
}

static void check_number(const ms_game *game, uint32_t cell, char symbol) {
    uint8_t mine;
    ms_game_layout(game, cell, 1, &mine);
    assert(!mine);
    uint32_t around[MS_MAX_NEIGHBOURS];
    int mines = 0;
    for (unsigned i = ms_grid_neighbours(ms_game_settings(game)->grid, cell, around); i-- > 0;) {
        ms_game_layout(game, around[i], 1, &mine);
        mines += mine;
    }
    assert(symbol == '0' + mines);
}

static void check_board(const ms_game *game, const char *board) {
    const ms_settings *settings = ms_game_settings(game);
    uint32_t safe = ms_grid_cells(settings->grid) - settings->mines;
    uint32_t flags = 0;
    for (uint32_t cell = 0; board[cell]; cell++) {
        flags += board[cell] == MS_SYMBOL_FLAG;
        if (board[cell] >= '0' && board[cell] <= '8') {
            check_number(game, cell, board[cell]);
            safe--;
        }
    }
    const ms_summary summary = ms_game_summary(game, ms_game_version(game));
    assert(summary.safe_remaining == safe && summary.flags == flags && summary.elapsed_ms >= 0);
    assert(summary.status != MS_STATUS_WON || safe == 0);
    assert((summary.status == MS_STATUS_LOST) ==
           (summary.resigned || strchr(board, MS_SYMBOL_EXPLODED) != NULL));
}

static void check_same(const ms_game *one, const ms_game *other) {
    assert(!one == !other);
    if (!one)
        return;
    const ms_summary first = ms_game_summary(one, ms_game_version(one));
    const ms_summary second = ms_game_summary(other, ms_game_version(other));
    assert(first.version == second.version && first.status == second.status &&
           first.elapsed_ms == second.elapsed_ms);
    char *board = draw(one);
    char *other_board = draw(other);
    assert(strcmp(board, other_board) == 0);
    check_board(one, board);
    free(board);
    free(other_board);
}

static void check_same_deal(const ms_deal *one, const ms_deal *other) {
    assert(!one == !other);
    assert(!one ||
           (memcmp(&one->challenge, &other->challenge, sizeof one->challenge) == 0 &&
            one->entry_number == other->entry_number && one->board_number == other->board_number &&
            one->hints_allowed == other->hints_allowed));
}

static void copy_moves(const chain *read, int64_t at, chain *copy) {
    ms_journal_record record;
    uint8_t *bytes =
        ms_record_encode(read->game, read->deal, copy->game ? &copy->end : NULL, at, &record);
    assert(bytes);

    /* The checksum catches any one changed byte. */
    const size_t place = record.end.check % record.size;
    bytes[place] ^= 1;
    const ms_result damaged = apply(copy, bytes, record.size, &at);
    bytes[place] ^= 1;
    const ms_result whole = apply(copy, bytes, record.size, &at);
    assert(damaged == MS_DAMAGED && whole == MS_OK && copy->end.check == record.end.check);
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chain read = {0};
    chain copy = {0};
    for (size_t next = 0; next < size && data[next] < size - next; next += 1U + data[next]) {
        uint8_t *record = with_checksum(&read, &data[next + 1], data[next]);
        const uint32_t check = read.end.check;
        const bool first = !read.game;
        int64_t at = 0;
        const ms_result result = apply(&read, record, (size_t)data[next] + CHECK_SIZE, &at);
        if (first && result == MS_OK)
            assert(ms_record_is_dealt(record, (size_t)data[next] + CHECK_SIZE) ==
                   (read.deal != NULL));
        free(record);

        if (result == MS_OK)
            copy_moves(&read, at, &copy);
        else
            assert(result == MS_DAMAGED && read.end.check == check);
        check_same(read.game, copy.game);
        check_same_deal(read.deal, copy.deal);

        /* A large board takes a few bytes to ask for and long to check, so one look will do. */
        if (read.game && ms_grid_cells(ms_game_settings(read.game)->grid) > 4096)
            break;
    }
    ms_game_free(read.game);
    ms_game_free(copy.game);
    free(read.deal);
    free(copy.deal);
    return 0;
}
