/* All rests on `conclude`, which lists the layouts that fit some numbers, and sees which cells are
 * the same in all of them. Numbers that share no cell are listed apart, and joined by their
 * totals. */
#include "explanation_checker.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "unit.h"

typedef unsigned __int128 totals; /* Bit n stands for n mines. */

typedef struct {
    const ms_position *position;
    uint8_t known[CHECKER_MAX_CELLS]; /* An ms_verdict a cell. */
} reader;

typedef struct {
    uint32_t cells[CHECKER_MAX_CELLS];
    uint32_t count;
} list;

static uint32_t cells_of(const reader *who) {
    return who->position->grid.width * who->position->grid.height;
}

static bool is_number(const reader *who, uint32_t cell) {
    return who->position->symbols[cell] >= '0' && who->position->symbols[cell] <= '8';
}

static bool is_unknown(const reader *who, uint32_t cell) {
    return !is_number(who, cell) && who->known[cell] == MS_VERDICT_NONE;
}

static unsigned neighbours(const reader *who, uint32_t cell, uint32_t out[8]) {
    const int width = (int)who->position->grid.width;
    const int height = (int)who->position->grid.height;
    unsigned count = 0;
    for (int y = (int)cell / width - 1; y <= (int)cell / width + 1; y++)
        for (int x = (int)cell % width - 1; x <= (int)cell % width + 1; x++)
            if (x >= 0 && x < width && y >= 0 && y < height && y * width + x != (int)cell)
                out[count++] = (uint32_t)(y * width + x);
    return count;
}

typedef struct {
    /* The unknown cells of the chosen numbers, one connected piece after another. */
    struct listed_cell {
        totals as_safe, as_mine; /* The totals of its piece in which it can be each. */
        uint32_t cell, piece;
        uint32_t numbers[8], number_count;
    } cells[CHECKER_MAX_CELLS];
    totals pieces[CHECKER_MAX_CELLS];
    uint32_t count, piece_count;

    const reader *who;
    bool chosen[CHECKER_MAX_CELLS];
    bool seen[CHECKER_MAX_CELLS];
    int need[CHECKER_MAX_CELLS], room[CHECKER_MAX_CELLS]; /* Of each chosen number. */
} listing;

static void add_number(listing *all, uint32_t number) {
    uint32_t around[8];
    all->seen[number] = true;
    all->need[number] = all->who->position->symbols[number] - '0';
    all->room[number] = 0;
    for (unsigned i = neighbours(all->who, number, around); i-- > 0;) {
        all->need[number] -= all->who->known[around[i]] == MS_VERDICT_MINE;
        all->room[number] += is_unknown(all->who, around[i]);
        if (is_unknown(all->who, around[i]) && !all->seen[around[i]]) {
            all->seen[around[i]] = true;
            all->cells[all->count++] =
                (struct listed_cell){.cell = around[i], .piece = all->piece_count};
        }
    }
}

/* Returns the totals of the layouts that finish the piece from the cell at `place`. */
static totals list_layouts(listing *all, uint32_t place, unsigned mines) {
    if (place == all->count)
        return (totals)1 << mines;
    struct listed_cell *here = &all->cells[place];
    totals found[2] = {0, 0};
    for (int mine = 0; mine < 2; mine++) {
        bool fits = mines + (unsigned)mine <= CHECKER_MAX_MINES;
        for (const uint32_t *n = here->numbers; n < here->numbers + here->number_count; n++) {
            all->need[*n] -= mine;
            all->room[*n]--;
            fits &= all->need[*n] >= 0 && all->need[*n] <= all->room[*n];
        }
        if (fits)
            found[mine] = list_layouts(all, place + 1, mines + (unsigned)mine);
        for (const uint32_t *n = here->numbers; n < here->numbers + here->number_count; n++) {
            all->need[*n] += mine;
            all->room[*n]++;
        }
    }
    here->as_safe |= found[0];
    here->as_mine |= found[1];
    return found[0] | found[1];
}

static void list_piece(listing *all, uint32_t number) {
    const uint32_t first = all->count;
    add_number(all, number);
    for (struct listed_cell *here = &all->cells[first]; here < &all->cells[all->count]; here++) {
        uint32_t around[8];
        for (unsigned i = neighbours(all->who, here->cell, around); i-- > 0;) {
            if (all->chosen[around[i]] && !all->seen[around[i]])
                add_number(all, around[i]);
            if (all->chosen[around[i]])
                here->numbers[here->number_count++] = around[i];
        }
    }
    all->pieces[all->piece_count++] = list_layouts(all, first, 0);
}

static totals add_totals(totals a, totals b) {
    totals sum = 0;
    for (; b; b >>= 1, a <<= 1)
        sum |= b & 1 ? a : 0;
    return sum;
}

/* What all pieces but one can hold, together with `loose` cells that no number touches. */
static totals rest_of(const listing *all, uint32_t piece, uint32_t loose) {
    totals sum = loose < CHECKER_MAX_MINES ? ((totals)2 << loose) - 1 : ~(totals)0;
    for (uint32_t i = 0; i < all->piece_count; i++)
        if (i != piece)
            sum = add_totals(sum, all->pieces[i]);
    return sum;
}

static uint8_t verdict_from(bool can_be_safe, bool can_be_mine) {
    assert_true(can_be_safe || can_be_mine);
    if (can_be_safe && can_be_mine)
        return MS_VERDICT_NONE;
    return can_be_safe ? MS_VERDICT_SAFE : MS_VERDICT_MINE;
}

static void conclude_with_total(const listing *all, uint8_t *verdicts) {
    const reader *who = all->who;
    unsigned left = who->position->mines;
    uint32_t loose = 0;
    for (uint32_t cell = 0; cell < cells_of(who); cell++) {
        left -= who->known[cell] == MS_VERDICT_MINE;
        loose += is_unknown(who, cell) && !all->seen[cell];
    }
    totals rest = 0;
    for (const struct listed_cell *here = all->cells; here < all->cells + all->count; here++) {
        if (here == all->cells || here->piece != here[-1].piece)
            rest = rest_of(all, here->piece, loose);
        verdicts[here->cell] = verdict_from(add_totals(rest, here->as_safe) >> left & 1,
                                            add_totals(rest, here->as_mine) >> left & 1);
    }
    rest = loose > 0 ? rest_of(all, UINT32_MAX, loose - 1) : 0;
    for (uint32_t cell = 0; cell < cells_of(who); cell++)
        if (is_unknown(who, cell) && !all->seen[cell])
            verdicts[cell] = verdict_from(rest >> left & 1, rest << 1 >> left & 1);
}

static void list_pieces(listing *all, const reader *who, ms_cells numbers) {
    all->who = who;
    all->count = all->piece_count = 0;
    memset(all->chosen, 0, cells_of(who));
    memset(all->seen, 0, cells_of(who));
    for (uint32_t i = 0; i < numbers.count; i++) {
        assert_true(is_number(who, numbers.cells[i]) && !all->chosen[numbers.cells[i]]);
        all->chosen[numbers.cells[i]] = true;
    }
    for (uint32_t i = 0; i < numbers.count; i++)
        if (!all->seen[numbers.cells[i]])
            list_piece(all, numbers.cells[i]);
}

/* Writes the verdict that these numbers give on each cell that the reader does not know yet. */
static void conclude(const reader *who, ms_cells numbers, bool with_total, uint8_t *verdicts) {
    listing all;
    list_pieces(&all, who, numbers);
    memset(verdicts, MS_VERDICT_NONE, cells_of(who));
    if (with_total)
        conclude_with_total(&all, verdicts);
    else
        for (const struct listed_cell *here = all.cells; here < all.cells + all.count; here++)
            verdicts[here->cell] = verdict_from(here->as_safe, here->as_mine);
}

/* The numbers that touch an unknown cell. */
static ms_cells open_numbers(const reader *who, list *numbers) {
    numbers->count = 0;
    for (uint32_t cell = 0; cell < cells_of(who); cell++) {
        uint32_t around[8];
        bool open = false;
        for (unsigned i = is_number(who, cell) ? neighbours(who, cell, around) : 0; i-- > 0;)
            open |= is_unknown(who, around[i]);
        if (open)
            numbers->cells[numbers->count++] = cell;
    }
    return (ms_cells){numbers->cells, numbers->count};
}

void verdicts_by_brute_force(const ms_position *position, uint8_t *verdicts) {
    const reader who = {.position = position};
    list numbers;
    conclude(&who, open_numbers(&who, &numbers), true, verdicts);
}

static reader new_reader(const ms_position *position, const uint8_t *verdicts) {
    reader who = {.position = position};
    assert_true(cells_of(&who) <= CHECKER_MAX_CELLS && position->mines <= CHECKER_MAX_MINES);
    for (uint32_t cell = 0; cell < cells_of(&who); cell++)
        if (position->symbols[cell] == 'F' && verdicts[cell] == MS_VERDICT_MINE)
            who.known[cell] = MS_VERDICT_MINE;
    return who;
}

static bool all_have(const uint8_t *verdicts, ms_cells cells, ms_verdict verdict) {
    for (uint32_t i = 0; i < cells.count; i++)
        if (verdicts[cells.cells[i]] != verdict)
            return false;
    return true;
}

static bool follows(const reader *who, const ms_step *step, ms_cells numbers, bool with_total) {
    uint8_t verdicts[CHECKER_MAX_CELLS];
    conclude(who, numbers, with_total, verdicts);
    return all_have(verdicts, step->mine_cells, MS_VERDICT_MINE) &&
           all_have(verdicts, step->safe_cells, MS_VERDICT_SAFE);
}

static void learn(reader *who, const ms_step *step) {
    for (uint32_t i = 0; i < step->mine_cells.count; i++)
        who->known[step->mine_cells.cells[i]] = MS_VERDICT_MINE;
    for (uint32_t i = 0; i < step->safe_cells.count; i++)
        who->known[step->safe_cells.cells[i]] = MS_VERDICT_SAFE;
}

static void check_text(const ms_step *step) {
    assert_ptr_equal(strchr(step->text, '.'), step->text + strlen(step->text) - 1);
    assert_null(strpbrk(step->text, "\"\\()"));
}

/* What the cell at (x, y) still needs, or -1 where no number is there. */
static int need_at(const reader *who, int x, int y) {
    const ms_grid grid = who->position->grid;
    const uint32_t cell = (uint32_t)(y * (int)grid.width + x);
    if (x < 0 || y < 0 || x >= (int)grid.width || y >= (int)grid.height || !is_number(who, cell))
        return -1;
    uint32_t around[8];
    int need = who->position->symbols[cell] - '0';
    for (unsigned i = neighbours(who, cell, around); i-- > 0;)
        need -= who->known[around[i]] == MS_VERDICT_MINE;
    return need;
}

/* For a number in a row that runs along (dx, dy): 3 or -3 where its unknown cells are just the
 * three on one side of that row, and otherwise 0. */
static int wall_of(const reader *who, int x, int y, int dx, int dy) {
    const int width = (int)who->position->grid.width;
    uint32_t around[8];
    int count = 0;
    int sides = 0;
    for (unsigned i = neighbours(who, (uint32_t)(y * width + x), around); i-- > 0;) {
        if (is_unknown(who, around[i])) {
            count++;
            sides += ((int)around[i] % width - x) * dy + ((int)around[i] / width - y) * dx;
        }
    }
    return count == 3 && abs(sides) == 3 ? sides : 0;
}

/* Spells out the needs of the row that starts with these two numbers, and looks that up. */
static ms_named_pattern name_from(const reader *who, uint32_t first, uint32_t second) {
    const int width = (int)who->position->grid.width;
    const int x = (int)first % width;
    const int y = (int)first / width;
    const int dx = (int)second % width - x;
    const int dy = (int)second / width - y;
    if (dx * dx + dy * dy != 1)
        return MS_PATTERN_NONE;
    char row[5] = "";
    int walls[4] = {0};
    for (int i = 0; i < 4; i++) {
        row[i] = (char)('0' + need_at(who, x + i * dx, y + i * dy));
        walls[i] = row[i] == '2' ? wall_of(who, x + i * dx, y + i * dy, dx, dy) : 0;
    }
    if (strncmp(row, "121", 3) == 0 && walls[1] != 0)
        return MS_PATTERN_1_2_1;
    if (strcmp(row, "1221") == 0 && walls[1] != 0 && walls[1] == walls[2])
        return MS_PATTERN_1_2_2_1;
    if (strncmp(row, "12", 2) == 0)
        return MS_PATTERN_1_2;
    return strncmp(row, "11", 2) == 0 ? MS_PATTERN_1_1 : MS_PATTERN_NONE;
}

static void check_name(const reader *who, const ms_step *step) {
    const uint32_t *numbers = step->numbers.cells;
    ms_named_pattern name = MS_PATTERN_NONE;
    if (step->rule == MS_RULE_TWO_NUMBERS)
        name = name_from(who, numbers[0], numbers[1]);
    if (step->rule == MS_RULE_TWO_NUMBERS && name == MS_PATTERN_NONE)
        name = name_from(who, numbers[1], numbers[0]);
    assert_int_equal(step->pattern, name);
}

/* Checks `mines_left`, and that numbers which share no cell are added up in the text. */
static void check_total(const reader *who, const ms_step *step) {
    const int width = (int)who->position->grid.width;
    uint32_t left = who->position->mines;
    for (uint32_t cell = 0; cell < cells_of(who); cell++)
        left -= who->known[cell] == MS_VERDICT_MINE;
    assert_int_equal(step->mines_left, left);

    uint8_t touches[CHECKER_MAX_CELLS] = {0};
    char terms[4 * CHECKER_MAX_CELLS] = "";
    int sum = 0;
    for (size_t n = 0; n < step->numbers.count; n++) {
        const uint32_t number = step->numbers.cells[n];
        uint32_t around[8];
        for (unsigned i = neighbours(who, number, around); i-- > 0;) {
            if (is_unknown(who, around[i]) && touches[around[i]]++ > 0) {
                assert_non_null(strstr(step->text, "every way"));
                return;
            }
        }
        const int need = need_at(who, (int)number % width, (int)number / width);
        (void)snprintf(&terms[4 * n], 5, "%c %c ", '0' + need,
                       n + 1 < step->numbers.count ? '+' : '=');
        sum += need;
    }
    char said[sizeof terms + 16];
    const bool listed = step->numbers.count > 1 && step->numbers.count <= 16;
    (void)snprintf(said, sizeof said, " %s%d, ", listed ? terms : "", sum);
    assert_true(step->numbers.count == 0 || strstr(step->text, said));
}

/* Whether some layout fits these numbers. */
static bool can_hold(const reader *who, ms_cells numbers) {
    listing all;
    list_pieces(&all, who, numbers);
    bool holds = true;
    for (uint32_t i = 0; i < all.piece_count; i++)
        holds &= all.pieces[i] != 0;
    for (const uint32_t *n = numbers.cells; n < numbers.cells + numbers.count; n++)
        holds &= all.need[*n] >= 0 && all.need[*n] <= all.room[*n];
    return holds;
}

static bool are_among(ms_cells some, ms_cells all) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < some.count; i++)
        for (uint32_t j = 0; j < all.count; j++)
            found += some.cells[i] == all.cells[j];
    return found == some.count;
}

static bool refutes_without(reader who, const ms_step *step, uint32_t skipped) {
    for (uint32_t i = 0; i < step->consequence_count; i++) {
        const ms_step *next = &step->consequences[i];
        if (i > skipped && !follows(&who, next, next->numbers, false))
            return false;
        if (i != skipped)
            learn(&who, next);
    }
    return !can_hold(&who, step->contradiction->numbers);
}

static void check_step(const reader *who, const ms_step *step);

static void check_refutation(reader start, const ms_step *step) {
    assert_int_equal(step->rule, MS_RULE_MANY_NUMBERS);
    assert_int_equal(step->mine_cells.count + step->safe_cells.count, 1);
    if (step->safe_cells.count > 0)
        start.known[step->safe_cells.cells[0]] = MS_VERDICT_MINE;
    else
        start.known[step->mine_cells.cells[0]] = MS_VERDICT_SAFE;

    reader who = start;
    for (uint32_t i = 0; i < step->consequence_count; i++) {
        const ms_step *next = &step->consequences[i];
        assert_true(next->rule <= MS_RULE_TWO_NUMBERS && are_among(next->numbers, step->numbers));
        check_step(&who, next);
        assert_false(refutes_without(start, step, i));
        learn(&who, next);
    }
    const ms_cells broken = step->contradiction->numbers;
    assert_in_range(broken.count, 1, 2);
    assert_true(are_among(broken, step->numbers));
    assert_false(can_hold(&who, broken));
    for (uint32_t i = 0; broken.count == 2 && i < 2; i++)
        assert_true(can_hold(&who, (ms_cells){&broken.cells[i], 1}));
    check_text(step->contradiction);
}

static void check_step(const reader *who, const ms_step *step) {
    const bool with_total = step->rule == MS_RULE_TOTAL;
    const uint32_t count = step->numbers.count;
    assert_true(step->mine_cells.count + step->safe_cells.count > 0);
    assert_true(follows(who, step, step->numbers, with_total));
    if (with_total)
        assert_false(follows(who, step, step->numbers, false));
    else
        assert_int_equal(step->rule, count > 2 ? MS_RULE_MANY_NUMBERS : count - 1);

    list others;
    for (uint32_t left_out = 0; left_out < count; left_out++) {
        memcpy(others.cells, step->numbers.cells, count * sizeof *others.cells);
        others.cells[left_out] = others.cells[count - 1];
        assert_false(follows(who, step, (ms_cells){others.cells, count - 1}, with_total));
    }
    check_text(step);
    check_name(who, step);
    if (with_total)
        check_total(who, step);
    if (step->contradiction)
        check_refutation(*who, step);
}

static bool holds_without(reader who, const ms_explanation *explanation, uint32_t skipped) {
    for (uint32_t i = 0; i < explanation->step_count; i++) {
        const ms_step *step = &explanation->steps[i];
        if (i > skipped && !follows(&who, step, step->numbers, step->rule == MS_RULE_TOTAL))
            return false;
        if (i != skipped)
            learn(&who, step);
    }
    return true;
}

/* Goes through every open number, and with MS_RULE_TWO_NUMBERS every pair that is near enough to
 * share a cell. */
typedef struct {
    ms_rule rule;
    list numbers;
    uint32_t first, second;
} small_steps;

static bool next_small_step(const reader *who, small_steps *steps, uint8_t *verdicts) {
    const int width = (int)who->position->grid.width;
    for (; steps->first < steps->numbers.count; steps->second = ++steps->first) {
        const uint32_t end =
            steps->rule == MS_RULE_ONE_NUMBER ? steps->first + 1 : steps->numbers.count;
        while (steps->second < end) {
            const uint32_t pair[] = {steps->numbers.cells[steps->first],
                                     steps->numbers.cells[steps->second++]};
            if (abs((int)pair[0] % width - (int)pair[1] % width) > 2 ||
                (int)pair[1] / width - (int)pair[0] / width > 2)
                continue;
            conclude(who, (ms_cells){pair, pair[0] == pair[1] ? 1 : 2}, false, verdicts);
            return true;
        }
    }
    return false;
}

static bool learn_mines(reader *who, const uint8_t *verdicts) {
    if (!memchr(verdicts, MS_VERDICT_MINE, cells_of(who)))
        return false;
    for (uint32_t cell = 0; cell < cells_of(who); cell++)
        if (verdicts[cell] == MS_VERDICT_MINE)
            who->known[cell] = MS_VERDICT_MINE;
    return true;
}

/* Takes every step of up to `rule`, until one proves a cell safe or none is left. */
static bool proves_any_cell(reader *who, ms_rule rule) {
    uint8_t verdicts[CHECKER_MAX_CELLS];
    small_steps steps;
    if (rule == MS_RULE_MANY_NUMBERS) {
        conclude(who, open_numbers(who, &steps.numbers), false, verdicts);
        return memchr(verdicts, MS_VERDICT_SAFE, cells_of(who));
    }
    for (bool learnt = true; learnt;) {
        learnt = false;
        steps = (small_steps){.rule = rule};
        open_numbers(who, &steps.numbers);
        while (next_small_step(who, &steps, verdicts)) {
            if (memchr(verdicts, MS_VERDICT_SAFE, cells_of(who)))
                return true;
            learnt |= learn_mines(who, verdicts);
        }
    }
    return false;
}

/* Returns the hardest rule. */
static ms_rule check_steps(reader start, const ms_explanation *explanation) {
    reader who = start;
    ms_rule hardest = MS_RULE_ONE_NUMBER;
    for (uint32_t i = 0; i < explanation->step_count; i++) {
        const ms_step *step = &explanation->steps[i];
        assert_int_equal(who.known[explanation->cell], MS_VERDICT_NONE);
        check_step(&who, step);
        assert_true(i + 1 == explanation->step_count || !holds_without(start, explanation, i));
        learn(&who, step);
        hardest = step->rule > hardest ? step->rule : hardest;
    }
    assert_int_equal(who.known[explanation->cell],
                     explanation->mine ? MS_VERDICT_MINE : MS_VERDICT_SAFE);
    return hardest;
}

/* Takes every step of up to `rule`, for safe cells and mines alike, until none is left. */
static void learn_all(reader *who, ms_rule rule) {
    uint8_t verdicts[CHECKER_MAX_CELLS];
    small_steps steps;
    for (bool learnt = true; learnt;) {
        learnt = false;
        steps = (small_steps){.rule = rule};
        open_numbers(who, &steps.numbers);
        while (next_small_step(who, &steps, verdicts)) {
            for (uint32_t cell = 0; cell < cells_of(who); cell++) {
                learnt |= verdicts[cell] != MS_VERDICT_NONE;
                who->known[cell] |= verdicts[cell];
            }
        }
    }
}

ms_rule check_chosen_explanation(const ms_position *position, const uint8_t *verdicts,
                                 const ms_explanation *explanation) {
    reader who = new_reader(position, verdicts);
    who.known[explanation->cell] = MS_VERDICT_NONE;
    const ms_rule hardest = check_steps(who, explanation);
    if (hardest > MS_RULE_ONE_NUMBER)
        learn_all(&who, hardest == MS_RULE_TWO_NUMBERS ? MS_RULE_ONE_NUMBER : MS_RULE_TWO_NUMBERS);
    assert_int_equal(who.known[explanation->cell], MS_VERDICT_NONE);
    return hardest;
}

ms_rule check_explanation(const ms_position *position, const uint8_t *verdicts,
                          const ms_explanation *explanation) {
    reader start = new_reader(position, verdicts);
    const ms_rule hardest = check_steps(start, explanation);
    assert_false(explanation->mine);
    for (ms_rule easier = MS_RULE_ONE_NUMBER; easier < hardest; easier++)
        assert_false(proves_any_cell(&start, easier));
    return hardest;
}

static uint32_t distance(const reader *who, uint32_t a, uint32_t b) {
    const int width = (int)who->position->grid.width;
    const int across = (int)a % width - (int)b % width;
    const int down = (int)a / width - (int)b / width;
    return (uint32_t)(across * across + down * down);
}

/* How near to `last_move` a cell can be proven in up to `count` steps, or UINT32_MAX. */
static uint32_t nearest_within(const reader *who, ms_rule rule, uint32_t count,
                               uint32_t last_move) {
    uint32_t nearest = UINT32_MAX;
    uint8_t verdicts[CHECKER_MAX_CELLS];
    small_steps steps = {.rule = rule};
    open_numbers(who, &steps.numbers);
    while (count > 0 && next_small_step(who, &steps, verdicts)) {
        for (uint32_t cell = 0; cell < cells_of(who); cell++)
            if (verdicts[cell] == MS_VERDICT_SAFE && distance(who, cell, last_move) < nearest)
                nearest = distance(who, cell, last_move);
        reader next = *who;
        if (count > 1 && learn_mines(&next, verdicts)) {
            const uint32_t further = nearest_within(&next, rule, count - 1, last_move);
            nearest = further < nearest ? further : nearest;
        }
    }
    return nearest;
}

void check_easiest(const ms_position *position, const uint8_t *verdicts, uint32_t last_move,
                   ms_rule rule, const ms_explanation *explanation) {
    const reader who = new_reader(position, verdicts);
    const uint32_t steps = explanation->step_count;
    assert_int_equal(nearest_within(&who, rule, steps - 1, last_move), UINT32_MAX);
    assert_int_equal(nearest_within(&who, rule, steps, last_move),
                     distance(&who, explanation->cell, last_move));
}
