/* Says a step in one sentence. A number on the board is named by its digit, and small amounts are
 * spelt out, so that the two cannot be confused. Two numbers with the same digit are "the first"
 * and "the second", in the order of the step's list. The page finds these names in the sentence,
 * and marks them as it marks the numbers on the board. */
#include "coach/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_TERMS = 16, /* A longer sum is given by its result alone. */
};

static const char *const amounts[MS_MAX_NEIGHBOURS + 1] = {
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight",
};

static __attribute__((format(printf, 2, 3))) void say(ms_step *step, const char *format, ...) {
    const size_t length = strlen(step->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(step->text + length, sizeof step->text - length, format, arguments);
    va_end(arguments);
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

/* Says what the number still needs, as in "needs two more mines". */
static void say_need(const ms_scene *scene, uint32_t number, ms_step *step) {
    const int need = ms_number_need(scene, number);
    say(step, "needs %s %smine%s", amounts[need],
        need < ms_scene_digit(scene, number) ? "more " : "", plural((uint32_t)need));
}

static void describe_full_number(const ms_scene *scene, uint32_t number,
                                 const ms_pair_reading *reading, ms_step *step) {
    const uint32_t count = reading->mines.count;
    say(step, "%s %d ", reading->shortage > 0 ? "Then the" : "The", ms_scene_digit(scene, number));
    say_need(scene, number, step);
    say(step, " and has %s%s cell%s left, ", count > 0 ? "just " : "", amounts[count],
        count > 1 ? "s" : "");
    if (reading->shortage > 0)
        say(step, "which cannot be.");
    else
        say(step, "so %s.", count == 1 ? "that cell is a mine" : "they are mines");
}

static void describe_satisfied_number(int digit, const ms_pair_reading *reading, ms_step *step) {
    if (reading->shortage > 0) {
        const int mines = digit + reading->shortage;
        say(step, "Then the %d has %s mine%s, which cannot be.", digit, amounts[mines],
            plural((uint32_t)mines));
        return;
    }
    if (digit == 0)
        say(step, "The 0 touches no mine, so its hidden ");
    else if (digit == 1)
        say(step, "The 1 already has its mine, so its other hidden ");
    else
        say(step, "The %d already has its %s mines, so its other hidden ", digit, amounts[digit]);
    say(step, "%s safe.", reading->safe.count == 1 ? "neighbour is" : "neighbours are");
}

static void describe_two_numbers(const ms_scene *scene, ms_number_pair pair,
                                 const ms_pair_reading *reading, ms_step *step) {
    const int high = ms_scene_digit(scene, pair.high);
    const int low = ms_scene_digit(scene, pair.low);
    const char *first = high == low ? "first " : "";
    const char *second = high == low ? "second " : "";
    const uint32_t mines = reading->mines.count;
    const uint32_t safe = reading->safe.count;

    say(step, "%s %s%d ", reading->shortage > 0 ? "Then the" : "The", first, high);
    say_need(scene, pair.high, step);
    if (mines == 0 && reading->shortage == 0) {
        say(step, " in cells that also touch the %s%d, which is all that the %s%d needs, so",
            second, low, second, low);
    } else {
        say(step, ", but the cells that it shares with the %s%d can hold ", second, low);
        if (reading->low_need == 0)
            say(step, "none");
        else
            say(step, "only %s", amounts[reading->low_need]);
    }

    if (reading->shortage > 0) {
        say(step, " and it has %s%s other cell%s, which cannot be.", mines > 0 ? "just " : "",
            amounts[mines], mines > 1 ? "s" : "");
        return;
    }
    if (mines > 0)
        say(step, ", so the other cell%s beside the %s%d %s%s", plural(mines), first, high,
            mines == 1 ? "is a mine" : "are mines", safe > 0 ? " and" : ".");
    if (safe > 0)
        say(step, " the other cell%s beside the %s%d %s safe.", plural(safe), second, low,
            safe == 1 ? "is" : "are");
}

void ms_words_for_pair(const ms_scene *scene, ms_number_pair pair, const ms_pair_reading *reading,
                       ms_step *step) {
    if (ms_pair_has_two(pair))
        describe_two_numbers(scene, pair, reading, step);
    else if (pair.high != MS_NO_CELL)
        describe_full_number(scene, pair.high, reading, step);
    else
        describe_satisfied_number(ms_scene_digit(scene, pair.low), reading, step);
}

static void say_numbers(ms_step *step) {
    const uint32_t count = step->numbers.count;
    if (count == 1)
        say(step, "this number");
    else if (count <= MS_MAX_NEIGHBOURS)
        say(step, "these %s numbers", amounts[count]);
    else
        say(step, "these numbers");
}

static void say_every_way(ms_step *step) {
    say(step, " that fits ");
    say_numbers(step);
    if (step->mine_cells.count > 0)
        say(step, " puts a mine in this cell.");
    else
        say(step, " leaves %s safe.", step->safe_cells.count == 1 ? "this cell" : "these cells");
}

/* The counter on a board goes by flags, so the sentence says where its own figure comes from. */
static void say_mines_left(uint32_t total, ms_step *step) {
    const uint32_t left = step->mines_left;
    const uint32_t found = total - left;
    if (total == 0)
        say(step, "The board has no mines");
    else if (found == 0)
        say(step, "The board has %u mine%s in all", total, plural(total));
    else if (left == 0)
        say(step, total == 1 ? "The board's only mine is found" : "All of the mines are found");
    else
        say(step, "With %u of the %u mines found, %u %s left", found, total, left,
            left == 1 ? "is" : "are");
}

static bool share_no_cell(const ms_scene *scene, ms_cells numbers) {
    for (uint32_t i = 0; i < numbers.count; i++) {
        const ms_near one = ms_number_unknown(scene, numbers.cells[i]);
        for (uint32_t j = 0; j < i; j++) {
            const ms_near other = ms_scene_around(scene, numbers.cells[j]);
            if (ms_near_without(&one, &other).count < one.count)
                return false;
        }
    }
    return true;
}

/* Numbers that share no cell hold just the sum of their needs, and the other cells the rest. */
static void say_sum(const ms_scene *scene, ms_step *step) {
    const ms_cells numbers = step->numbers;
    const bool has_terms = numbers.count > 1 && numbers.count <= MAX_TERMS;
    uint32_t sum = 0;
    say(step, ", and ");
    say_numbers(step);
    say(step, numbers.count == 1 ? " needs " : " share no cell and need ");
    for (uint32_t i = 0; i < numbers.count; i++) {
        const int need = ms_number_need(scene, numbers.cells[i]);
        sum += (uint32_t)need;
        if (has_terms)
            say(step, "%d %c ", need, i + 1 < numbers.count ? '+' : '=');
    }
    say(step, "%u", sum);
}

static void describe_total(const ms_scene *scene, ms_step *step) {
    say_mines_left(scene->position.mines, step);
    if (!share_no_cell(scene, step->numbers)) {
        say(step, ", and every way to place %s", step->mines_left == 1 ? "it" : "them");
        say_every_way(step);
        return;
    }
    if (step->numbers.count > 0)
        say_sum(scene, step);
    if (step->mine_cells.count == 0)
        say(step, ", so every other hidden cell is safe.");
    else if (step->numbers.count == 0)
        say(step, ", which is one for each cell that is left, so this cell is a mine.");
    else
        say(step, ", which leaves one for each other hidden cell, so this cell is a mine.");
}

void ms_words_for_counting(const ms_scene *scene, ms_step *step) {
    if (step->rule == MS_RULE_TOTAL) {
        describe_total(scene, step);
    } else if (step->contradiction) {
        const bool mine = step->mine_cells.count > 0;
        say(step, "If this cell were %s, ", mine ? "safe" : "a mine");
        say_numbers(step);
        say(step, " could not all be right, so it is %s.", mine ? "a mine" : "safe");
    } else {
        say(step, "Every way to place mines");
        say_every_way(step);
    }
}
