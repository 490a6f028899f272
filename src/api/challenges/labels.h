/* Reads the texts that people give a challenge: its title, and the names of its entries. Each comes
 * back trimmed, and lasts as long as the call's scratch memory. */
#ifndef API_LABELS_H
#define API_LABELS_H

#include "api/request/members.h"
#include "minesweeper/challenge.h"

/* The names that a new challenge starts with. */
typedef struct {
    ms_label items[MS_MAX_FIRST_NAMES];
    uint32_t lines[MS_MAX_FIRST_NAMES]; /* Where each stood, from 1. Blank lines count. */
    uint32_t count;
} ms_name_list;

/* A title that is absent or blank has the length 0. */
bool ms_title_read(const ms_members *body, ms_label *title);

bool ms_name_read(const ms_members *body, ms_label *name);

/* Takes `names` as an array, or as one text with a name on each line. Skips those that are blank.
 */
bool ms_names_read(const ms_members *body, ms_name_list *names);

/* Answers that the name at `index` repeats an earlier one. */
bool ms_names_refuse_repeat(ms_call *call, const ms_name_list *names, uint32_t index);

#endif
