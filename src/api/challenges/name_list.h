/* Reads the member `names`, for a new challenge and for POST /names alike. A string, or the fields
 * of a form, are a pasted table. An item of a JSON array is one name as it stands, which is how to
 * give a name that would be taken for a heading or for several cells. */
#ifndef API_NAME_LIST_H
#define API_NAME_LIST_H

#include "api/challenges/pasted_table.h"
#include "api/request/members.h"

typedef struct {
    const json_t *array; /* NULL where the rows come from `table`. */
    uint32_t taken;      /* Of the array's items. */
    ms_pasted_table table;
} ms_name_rows;

/* The cells last as long as the call's scratch memory. */
bool ms_name_rows_open(const ms_members *body, ms_name_rows *rows);

/* Gives the next row that is not blank, or false at the end. */
bool ms_name_rows_next(ms_name_rows *rows, ms_row *row, bool *is_heading);

/* The names that a new challenge starts with. */
typedef struct {
    ms_label items[MS_MAX_FIRST_NAMES];
    uint32_t lines[MS_MAX_FIRST_NAMES]; /* Where each stood, from 1. Blank lines count. */
    uint32_t count;
} ms_name_list;

/* Refuses the first row that is not one sound name. */
bool ms_names_read(const ms_members *body, ms_name_list *names);

/* Answers that the name at `index` repeats an earlier one. */
bool ms_names_refuse_repeat(ms_call *call, const ms_name_list *names, uint32_t index);

#endif
