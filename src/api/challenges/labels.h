/* Reads the texts that people give a challenge: its title, and the names of its entries. Each comes
 * back trimmed, and lasts as long as the call's scratch memory. */
#ifndef API_LABELS_H
#define API_LABELS_H

#include "api/request/members.h"
#include "minesweeper/challenge.h"

ms_label ms_label_of(const json_t *string);

/* The words that follow "The name", such as "is too long". */
const char *ms_label_fault_text(ms_label_fault fault);

/* A title that is absent or blank has the length 0. */
bool ms_title_read(const ms_members *body, ms_label *title);

bool ms_name_read(const ms_members *body, ms_label *name);

#endif
