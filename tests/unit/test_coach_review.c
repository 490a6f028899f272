/* Reviews of careless games on small boards, beside a list of every layout that fits. */
#include <math.h>
#include <string.h>

#include "coach_play.h"
#include "solver_support.h"
#include "unit.h"

enum {
    MAX_CELLS = 18,
    MAX_MOVES = 2000,
    MAX_LAYOUTS = 3060, /* Of 4 mines in 18 cells. */
};

/* Each uint32_t here is a set of cells. */
typedef struct {
    uint32_t around[MAX_CELLS];
    uint32_t cells;
    uint32_t layouts[MAX_LAYOUTS];
    uint32_t count;
} oracle;

typedef struct {
    unsigned by_verdict[MS_MOVE_VERDICT_COUNT];
    unsigned fifty_fifties;    /* Forced, though a cell was safe. */
    unsigned dependent_chords; /* Their risk is not that of independent cells. */
    unsigned doomed_chords;    /* They hit a mine for sure, though no one cell is proven to be. */
} tally;

/* For each version of the game in hand, the one that its player saw. */
static uint32_t was_seen[MAX_MOVES];

static void list_all_layouts(oracle *truth, const ms_settings *settings) {
    truth->cells = ms_grid_cells(settings->grid);
    for (uint32_t cell = 0; cell < truth->cells; cell++) {
        uint32_t around[MS_MAX_NEIGHBOURS];
        truth->around[cell] = 0;
        for (unsigned i = ms_grid_neighbours(settings->grid, cell, around); i-- > 0;)
            truth->around[cell] |= 1U << around[i];
    }
    truth->count = 0;
    for (uint32_t layout = 0; layout >> truth->cells == 0; layout++)
        if ((uint32_t)__builtin_popcount(layout) == settings->mines)
            truth->layouts[truth->count++] = layout;
}

static int shown(const oracle *truth, uint32_t layout, uint32_t cell) {
    return layout >> cell & 1 ? -1 : __builtin_popcount(layout & truth->around[cell]);
}

static uint32_t cells_showing(const oracle *truth, const char *symbols, const char *wanted) {
    uint32_t cells = 0;
    for (uint32_t cell = 0; cell < truth->cells; cell++)
        cells |= (uint32_t)(strchr(wanted, symbols[cell]) != NULL) << cell;
    return cells;
}

/* A cell that has been clicked but not seen is drawn as '-'. */
static void keep_fitting_layouts(oracle *truth, const char *symbols) {
    const uint32_t clicked = cells_showing(truth, symbols, "-");
    for (uint32_t i = truth->count; i-- > 0;)
        if (truth->layouts[i] & clicked)
            truth->layouts[i] = truth->layouts[--truth->count];
    for (uint32_t rest = cells_showing(truth, symbols, "012345678"); rest; rest &= rest - 1) {
        const uint32_t cell = (uint32_t)__builtin_ctz(rest);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < truth->count; i++)
            if (shown(truth, truth->layouts[i], cell) == symbols[cell] - '0')
                truth->layouts[kept++] = truth->layouts[i];
        truth->count = kept;
    }
}

static double risk_of(const oracle *truth, uint32_t cells) {
    uint32_t hits = 0;
    for (uint32_t i = 0; i < truth->count; i++)
        hits += (truth->layouts[i] & cells) != 0;
    return (double)hits / truth->count;
}

static bool are_twins(const oracle *truth, uint32_t a, uint32_t b) {
    for (uint32_t cell = 0; cell < truth->cells; cell++)
        if (!((a | b) >> cell & 1) && shown(truth, a, cell) != shown(truth, b, cell))
            return false;
    return true;
}

/* Whether each layout in which the click hits a mine has a twin in which it does not: one that
 * shows the same number in every cell that is safe in both. */
static bool no_number_can_settle(const oracle *truth, uint32_t clicked) {
    for (const uint32_t *a = truth->layouts; a < truth->layouts + truth->count; a++) {
        bool has_twin = !(*a & clicked);
        for (const uint32_t *b = truth->layouts; !has_twin && b < truth->layouts + truth->count;
             b++)
            has_twin = !(*b & clicked) && are_twins(truth, *a, *b);
        if (!has_twin)
            return false;
    }
    return true;
}

static uint32_t clicked_by(const oracle *truth, const char *symbols, ms_move move) {
    return move.action == MS_ACTION_REVEAL
               ? 1U << move.cell
               : truth->around[move.cell] & cells_showing(truth, symbols, "*");
}

/* Draws the board that the player of move `version` saw, and on it what has been done since, with
 * the true number under each chord. Returns the version before the first unseen click. */
static uint32_t draw_as_seen(const oracle *truth, table *play, uint32_t version) {
    uint32_t seen = was_seen[version];
    while (seen + 1 < version && ms_game_move(play->game, seen + 1).action == MS_ACTION_FLAG)
        seen++;
    ms_game_draw(play->game, seen, 0, truth->cells, play->symbols);
    for (uint32_t earlier = seen + 1; earlier < version; earlier++) {
        const ms_move move = ms_game_move(play->game, earlier);
        if (move.action == MS_ACTION_FLAG)
            play->symbols[move.cell] = "*F?"[move.mark];
        else
            for (uint32_t rest = clicked_by(truth, play->symbols, move); rest; rest &= rest - 1)
                play->symbols[__builtin_ctz(rest)] = '-';
    }
    for (uint32_t later = seen + 1; later <= version; later++) {
        const ms_move move = ms_game_move(play->game, later);
        if (move.action == MS_ACTION_CHORD)
            ms_game_draw(play->game, later, move.cell, 1, &play->symbols[move.cell]);
    }
    return seen;
}

static void check_verdict(const oracle *truth, const char *symbols, const ms_judgement *judged,
                          tally *counts) {
    const uint32_t clicked = clicked_by(truth, symbols, judged->move);
    const double risk = risk_of(truth, clicked);
    bool any_safe = false;
    double all_safe_if_independent = 1;
    for (uint32_t rest = cells_showing(truth, symbols, "*F?"); rest; rest &= rest - 1) {
        const double own_risk = risk_of(truth, rest & -rest);
        any_safe |= own_risk == 0;
        all_safe_if_independent *= rest & -rest & clicked ? 1 - own_risk : 1;
    }

    assert_true(judged->exact);
    assert_true(fabs(judged->mine_probability - risk) < 1e-6);
    if (risk == 0 || risk == 1) {
        assert_int_equal(judged->verdict, risk == 0 ? MS_MOVE_SAFE : MS_MOVE_KNOWN_MINE);
    } else if (any_safe && judged->verdict == MS_MOVE_FORCED_GUESS) {
        assert_true(no_number_can_settle(truth, clicked));
        counts->fifty_fifties++;
    } else {
        assert_int_equal(judged->verdict, any_safe ? MS_MOVE_NEEDLESS_GUESS : MS_MOVE_FORCED_GUESS);
    }
    counts->by_verdict[judged->verdict]++;
    counts->dependent_chords += fabs(1 - all_safe_if_independent - risk) > 1e-3;
    counts->doomed_chords += risk == 1 && all_safe_if_independent > 0;
}

static void check_best(const ms_position *position, const ms_judgement *judged) {
    ms_analysis hint;
    assert_int_equal(ms_solver_analyse(position, &hint), MS_OK);
    assert_int_equal(judged->best.cell, hint.best.cell);
    assert_int_equal(judged->best.reason, hint.best.reason);
    assert_int_equal(judged->best.marked, hint.best.marked);
    ms_solver_close_analysis(&hint);
}

static void check_review(oracle *truth, table *play, uint32_t since, tally *counts) {
    ms_reviewer reviewer;
    assert_int_equal(ms_reviewer_open(&reviewer, play->game, since), MS_OK);
    while (reviewer.version < ms_game_version(play->game)) {
        const bool clicks = ms_reviewer_read(&reviewer, play->game);
        const ms_move move = ms_game_move(play->game, reviewer.version);
        assert_int_equal(clicks, move.action != MS_ACTION_FLAG);
        if (!clicks)
            continue;
        ms_judgement judged;
        assert_int_equal(ms_reviewer_judge(&reviewer, &judged), MS_OK);
        assert_true(judged.version == reviewer.version && judged.move.cell == move.cell);
        assert_int_equal(judged.seen_version, draw_as_seen(truth, play, judged.version));
        keep_fitting_layouts(truth, play->symbols);
        check_verdict(truth, play->symbols, &judged, counts);
        if (judged.verdict != MS_MOVE_SAFE && judged.version > 1)
            check_best(&play->position, &judged);
    }
    ms_reviewer_close(&reviewer);
}

/* Some moves are batched, and some say that they were chosen up to three versions ago. */
static void choose_what_was_seen(ms_game *game, ms_rng *rng) {
    const uint32_t version = ms_game_version(game);
    const bool batched = ms_rng_below(rng, 4) == 0;
    const uint32_t unseen = ms_rng_below(rng, 12);
    const bool stated = unseen <= 3 && unseen <= version;
    ms_game_set_batched(game, batched);
    ms_game_set_seen(game, stated ? version - unseen : MS_SEEN_UNSTATED);

    uint32_t seen = batched ? 0 : version;
    if (stated)
        seen = version - unseen;
    was_seen[version + 1] = seen > was_seen[version] ? seen : was_seen[version];
}

/* Marks are mostly right and reveals mostly safe, so that games last, and chords come about. */
static void play_carelessly(table *play, ms_rng *rng) {
    while (table_status(play) == MS_STATUS_PLAYING) {
        const uint32_t cell = ms_rng_below(rng, ms_grid_cells(play->position.grid));
        const char symbol = table_look(play)->symbols[cell];
        const bool taken_for_mine = play->layout[cell] != (ms_rng_below(rng, 12) == 0);
        ms_move move = {MS_ACTION_REVEAL, .cell = cell};
        if (symbol >= '0' && symbol <= '8')
            move.action = MS_ACTION_CHORD;
        else if (taken_for_mine)
            move = (ms_move){MS_ACTION_FLAG, ms_rng_below(rng, 8) ? MS_MARK_FLAG : MS_MARK_QUESTION,
                             cell};
        else if (symbol != MS_SYMBOL_HIDDEN)
            move = (ms_move){MS_ACTION_FLAG, MS_MARK_NONE, cell};
        choose_what_was_seen(play->game, rng);
        assert_int_equal(ms_game_play(play->game, move, NULL, 0), MS_OK);
    }
}

static void reviews_agree_with_brute_force(void **state) {
    (void)state;
    static const ms_grid grids[] = {{4, 4}, {6, 3}, {8, 2}};
    static oracle every_layout;
    static oracle truth;
    const unsigned games = scaled_count(2000);
    tally counts = {0};
    ms_rng rng = ms_rng_from_seed(1);
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        const ms_settings settings = {grids[i], 4, .first_click = MS_FIRST_CLICK_ANY};
        list_all_layouts(&every_layout, &settings);
        for (unsigned seed = 0; seed < games; seed++) {
            table play = table_open(&settings, seed);
            play_carelessly(&play, &rng);
            truth = every_layout;
            /* The first few moves leave thousands of layouts, which makes them slow to check. */
            const uint32_t since = seed % 50 == 0 ? 0 : 4 + ms_rng_below(&rng, 4);
            if (since < ms_game_version(play.game))
                check_review(&truth, &play, since, &counts);
            table_close(&play);
        }
    }
    for (unsigned verdict = 0; verdict < MS_MOVE_VERDICT_COUNT; verdict++)
        assert_true(counts.by_verdict[verdict] > games / 20);
    assert_true(counts.dependent_chords > games / 20);
    assert_true(counts.fifty_fifties > 0 && counts.doomed_chords > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reviews_agree_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
