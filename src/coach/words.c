/* Says a step in one sentence. A number on the board is named by its digit, and small amounts are
 * spelt out, so that the two cannot be confused. */
#include "coach/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "coach/pattern.h"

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

static const char *cells_are(ms_cells cells) {
    return cells.count == 1 ? "cell is" : "cells are";
}

/* Says what the number still needs, as in "needs two more mines". */
static void say_need(const ms_scene *scene, uint32_t number, ms_step *step) {
    const int need = ms_number_need(scene, number);
    say(step, "needs %s %smine%s", amounts[need],
        need < ms_scene_digit(scene, number) ? "more " : "", plural((uint32_t)need));
}

static void describe_full_number(const ms_scene *scene, ms_step *step) {
    const uint32_t number = step->numbers.cells[0];
    const uint32_t count = step->mine_cells.count;
    say(step, "The %d ", ms_scene_digit(scene, number));
    say_need(scene, number, step);
    say(step, " and has just %s cell%s left, so %s.", amounts[count], plural(count),
        count == 1 ? "that cell is a mine" : "they are mines");
}

static void describe_satisfied_number(const ms_scene *scene, ms_step *step) {
    const int digit = ms_scene_digit(scene, step->numbers.cells[0]);
    if (digit == 0)
        say(step, "The 0 touches no mine, so its hidden ");
    else if (digit == 1)
        say(step, "The 1 already has its mine, so its other hidden ");
    else
        say(step, "The %d already has its %s mines, so its other hidden ", digit, amounts[digit]);
    say(step, "%s safe.", step->safe_cells.count == 1 ? "neighbour is" : "neighbours are");
}

static void describe_pair(const ms_scene *scene, ms_step *step) {
    const int high = ms_scene_digit(scene, step->numbers.cells[0]);
    const int low = ms_scene_digit(scene, step->numbers.cells[1]);
    const char *other = high == low ? "other " : "";
    const int shared = ms_number_need(scene, step->numbers.cells[1]);
    const ms_cells mines = step->mine_cells;

    say(step, "%s %d ", high == low ? "One" : "The", high);
    say_need(scene, step->numbers.cells[0], step);
    if (mines.count == 0)
        say(step,
            " in the cells that it shares with the %s%d, which is all that the %s%d needs, so",
            other, low, other, low);
    else
        say(step, " and can share only %s with the %s%d, so its own %s %s%s", amounts[shared],
            other, low, cells_are(mines), mines.count == 1 ? "a mine" : "mines",
            step->safe_cells.count > 0 ? " and" : ".");
    if (step->safe_cells.count > 0)
        say(step, " the %s%d's own %s safe.", other, low, cells_are(step->safe_cells));
}

static void describe_counting(uint32_t mines_left, ms_step *step) {
    const uint32_t numbers = step->numbers.count;
    if (step->rule == MS_RULE_TOTAL && mines_left == 0) {
        say(step, "No mine is left to find, so every other hidden cell is safe.");
        return;
    }
    if (step->rule == MS_RULE_MANY_NUMBERS)
        say(step, "Every way to place mines");
    else if (mines_left == 1)
        say(step, "Only one mine is left, and every way to place it");
    else
        say(step, "Exactly %u mines are left, and every way to place them", mines_left);

    if (numbers == 1)
        say(step, " that fits this number");
    else if (numbers <= MS_MAX_NEIGHBOURS)
        say(step, " that fits these %s numbers", amounts[numbers]);
    else
        say(step, " that fits all these numbers");
    say(step, " leaves %s safe.", step->safe_cells.count == 1 ? "this cell" : "these cells");
}

void ms_words_describe(const ms_scene *scene, uint32_t known_mines, ms_step *step) {
    step->text[0] = '\0';
    if (step->rule >= MS_RULE_MANY_NUMBERS)
        describe_counting(scene->position.mines - known_mines, step);
    else if (step->rule == MS_RULE_TWO_NUMBERS)
        describe_pair(scene, step);
    else if (step->mine_cells.count > 0)
        describe_full_number(scene, step);
    else
        describe_satisfied_number(scene, step);
}
