/* What the API calls each value of an enum. Every list ends in NULL. */
#ifndef API_NAMES_H
#define API_NAMES_H

extern const char *const ms_status_names[];
extern const char *const ms_action_names[];
extern const char *const ms_mark_names[];
extern const char *const ms_first_click_names[];
extern const char *const ms_logic_names[]; /* From MS_LOGIC_EASY on. */

#endif
