/* Random games, held move by move against the textbook: a recursive cascade on a plain matrix. */
#include "unit.h"

#include <string.h>

#include "minesweeper/game.h"

enum {
    SIDE = 12,
    CELLS = SIDE * SIDE,
    MOVES = 500, /* Enough for a history to pass several checkpoints. */
};

typedef struct {
    int width;
    int height;
    bool mine[SIDE][SIDE];
    char seen[SIDE][SIDE];
} model;

static bool inside(const model *m, int x, int y) {
    return x >= 0 && y >= 0 && x < m->width && y < m->height;
}

static int count_around(const model *m, int x, int y, bool flags) {
    int count = 0;
    for (int v = y - 1; v <= y + 1; v++) {
        for (int u = x - 1; u <= x + 1; u++) {
            if (inside(m, u, v) && (u != x || v != y))
                count += flags ? m->seen[v][u] == 'F' : m->mine[v][u];
        }
    }
    return count;
}

// NOLINTNEXTLINE(misc-no-recursion): the recursive form is the specification.
static void reveal(model *m, int x, int y) {
    if (!inside(m, x, y) || m->seen[y][x] != '*')
        return;
    m->seen[y][x] = (char)(m->mine[y][x] ? '!' : '0' + count_around(m, x, y, false));
    for (int i = 0; i < 9 && m->seen[y][x] == '0'; i++)
        reveal(m, x - 1 + i % 3, y - 1 + i / 3);
}

static bool is_covered(char symbol) {
    return strchr("*F?", symbol) != NULL;
}

static void play(model *m, ms_move move) {
    const int x = (int)move.cell % m->width;
    const int y = (int)move.cell / m->width;
    if (move.action == MS_ACTION_REVEAL)
        reveal(m, x, y);
    if (move.action == MS_ACTION_FLAG && is_covered(m->seen[y][x]))
        m->seen[y][x] = "*F?"[move.mark];
    if (move.action == MS_ACTION_CHORD && m->seen[y][x] == '0' + count_around(m, x, y, true)) {
        for (int i = 0; i < 9; i++)
            reveal(m, x - 1 + i % 3, y - 1 + i / 3);
    }
}

static ms_summary summarise(const model *m, char *board) {
    ms_summary summary = {0};
    bool lost = false;
    for (int cell = 0; cell < m->width * m->height; cell++) {
        const char seen = m->seen[cell / m->width][cell % m->width];
        lost |= seen == '!';
        summary.opened += !is_covered(seen);
        summary.safe_remaining += is_covered(seen) && !m->mine[cell / m->width][cell % m->width];
    }
    summary.status = lost                          ? MS_STATUS_LOST
                     : summary.safe_remaining == 0 ? MS_STATUS_WON
                     : summary.opened > 0          ? MS_STATUS_PLAYING
                                                   : MS_STATUS_READY;
    for (int cell = 0; cell < m->width * m->height; cell++) {
        board[cell] = m->seen[cell / m->width][cell % m->width];
        if (m->mine[cell / m->width][cell % m->width] && summary.status == MS_STATUS_WON)
            board[cell] = 'F';
        if (m->mine[cell / m->width][cell % m->width] && lost && strchr("*?", board[cell]))
            board[cell] = 'X';
        summary.flags += board[cell] == 'F';
    }
    return summary;
}

/* The board is drawn in two parts, as a reply would draw it. */
static void assert_same_at(const ms_game *game, uint32_t version, const model *m, ms_rng *rng) {
    const uint32_t cells = (uint32_t)(m->width * m->height);
    const uint32_t split = ms_rng_below(rng, cells + 1);
    char expected[CELLS + 1] = "";
    char drawn[CELLS + 1] = "";
    const ms_summary wanted = summarise(m, expected);
    const ms_summary summary = ms_game_summary(game, version);
    ms_game_draw(game, version, 0, split, drawn);
    ms_game_draw(game, version, split, cells - split, &drawn[split]);
    assert_string_equal(drawn, expected);
    assert_int_equal(summary.status, wanted.status);
    assert_int_equal(summary.flags, wanted.flags);
    assert_int_equal(summary.safe_remaining, wanted.safe_remaining);
    assert_int_equal(summary.opened, wanted.opened);
}

static void assert_reports_each_opened_cell_once(const ms_game *game, model before,
                                                 const model *after, ms_move move) {
    const uint32_t version = ms_game_version(game);
    const uint32_t first = ms_game_summary(game, version - 1).opened;
    const uint32_t count = ms_game_summary(game, version).opened - first;
    ms_opened_cell opened[CELLS];
    ms_game_opened(game, first, count, opened);
    for (uint32_t i = 0; i < count; i++) {
        const ms_point at = opened[i].at;
        assert_int_equal(before.seen[at.y][at.x], '*');
        before.seen[at.y][at.x] = after->seen[at.y][at.x];
        assert_false(is_covered(after->seen[at.y][at.x]));
        assert_int_equal(opened[i].adjacent, count_around(after, (int)at.x, (int)at.y, false));
        assert_int_equal(opened[i].mine, after->mine[at.y][at.x]);
        if (i == 0 && move.action == MS_ACTION_REVEAL)
            assert_int_equal(ms_grid_index(ms_game_settings(game)->grid, at), move.cell);
    }
}

static int zeros_not_shown_in(const model *m, const model *played) {
    int count = 0;
    for (int y = 0; y < m->height; y++) {
        for (int x = 0; x < m->width; x++)
            count += m->seen[y][x] == '0' && played->seen[y][x] != '0';
    }
    return count;
}

/* Clicks every hidden 0, and then whatever is left. A click is solved if the player had revealed
 * its cell and every 0 that it opens. */
static ms_stats count_clicks(const model *played) {
    ms_stats stats = {0};
    model m = *played;
    memset(m.seen, '*', sizeof m.seen);
    for (int pass = 0; pass < 2; pass++) {
        for (int cell = 0; cell < m.width * m.height; cell++) {
            const int x = cell % m.width;
            const int y = cell / m.width;
            if (m.mine[y][x] || m.seen[y][x] != '*' || (pass == 0 && count_around(&m, x, y, false)))
                continue;
            const int missed = zeros_not_shown_in(&m, played);
            reveal(&m, x, y);
            stats.bbbv_solved +=
                !is_covered(played->seen[y][x]) && zeros_not_shown_in(&m, played) == missed;
            stats.bbbv++;
            stats.openings += pass == 0;
        }
    }
    return stats;
}

/* Mostly a move that a sound player would make, so that games get far. */
static ms_move random_move(const ms_settings *settings, const uint8_t *layout, ms_rng *rng) {
    ms_move move = {(ms_action)ms_rng_below(rng, 3), (ms_mark)ms_rng_below(rng, 3),
                    ms_rng_below(rng, ms_grid_cells(settings->grid))};
    if (layout[move.cell] && ms_rng_below(rng, 20) > 0)
        move = (ms_move){MS_ACTION_FLAG, MS_MARK_FLAG, move.cell};
    return move;
}

static ms_status play_random_game(uint64_t seed) {
    ms_rng rng = ms_rng_from_seed(seed);
    ms_settings settings = {.first_click = MS_FIRST_CLICK_ANY};
    settings.grid.width = 1 + ms_rng_below(&rng, SIDE);
    settings.grid.height = 1 + ms_rng_below(&rng, SIDE);
    settings.mines = ms_rng_below(&rng, 1 + ms_grid_cells(settings.grid) / 3);
    uint8_t layout[CELLS];
    ms_layout_lay(&settings, 0, &rng, layout);
    ms_game *game = ms_game_new(&settings, seed % 2 ? layout : NULL, 0);

    static model past[MOVES + 2];
    past[0] = (model){.width = (int)settings.grid.width, .height = (int)settings.grid.height};
    memset(past[0].seen, '*', sizeof past[0].seen);
    for (uint32_t cell = 0; cell < ms_grid_cells(settings.grid); cell++)
        past[0].mine[cell / settings.grid.width][cell % settings.grid.width] = layout[cell];

    uint32_t version = 0;
    ms_status status = MS_STATUS_READY;
    for (int i = 0; i < MOVES && !ms_status_ended(status); i++) {
        const ms_move move = random_move(&settings, layout, &rng);
        past[version + 1] = past[version];
        play(&past[version + 1], move);
        const size_t most_bytes = ms_game_bytes(game) + ms_game_most_growth(game, &move, 1);
        assert_int_equal(ms_game_play(game, move, layout, i), MS_OK);
        assert_true(ms_game_bytes(game) <= most_bytes);
        if (memcmp(past[version].seen, past[version + 1].seen, sizeof past->seen) != 0) {
            version++;
            assert_reports_each_opened_cell_once(game, past[version - 1], &past[version], move);
        }
        assert_int_equal(ms_game_version(game), version);

        const uint32_t earlier = ms_rng_below(&rng, version + 1);
        assert_same_at(game, earlier, &past[earlier], &rng);
        if (ms_rng_below(&rng, 150) == 0) {
            version = earlier;
            ms_game_roll_back(game, version);
        }
        assert_same_at(game, version, &past[version], &rng);
        status = ms_game_summary(game, version).status;
    }

    if (ms_status_ended(status)) {
        const ms_stats stats = count_clicks(&past[version]);
        assert_int_equal(ms_game_stats(game).bbbv, stats.bbbv);
        assert_int_equal(ms_game_stats(game).bbbv_solved, stats.bbbv_solved);
        assert_int_equal(ms_game_stats(game).openings, stats.openings);
        assert_int_equal(ms_game_play(game, (ms_move){0}, NULL, 0), MS_GAME_OVER);
    }
    ms_game_free(game);
    return status;
}

static void random_games_agree_with_the_textbook(void **state) {
    (void)state;
    unsigned endings[MS_STATUS_COUNT] = {0};
    for (uint64_t seed = 0; seed < scaled_count(2000); seed++)
        endings[play_random_game(seed)]++;
    assert_true(endings[MS_STATUS_WON] > scaled_count(200));
    assert_true(endings[MS_STATUS_LOST] > scaled_count(200));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_games_agree_with_the_textbook)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
