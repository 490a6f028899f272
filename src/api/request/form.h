/* Reads a form, as `curl -d` and browsers send one, into the object that JSON would have given:
 *
 *     start.x=3&start.y=4        {"start": {"x": "3", "y": "4"}}
 *     names=Ann&names=Bo+Li      {"names": ["Ann", "Bo Li"]}
 *     names=Ann%0ABo             {"names": ["Ann", "Bo"]}
 *     moves.0.x=3&moves.1.x=5    {"moves": [{"x": "3"}, {"x": "5"}]}
 *
 * A form has no types, so every value is a string. members.c reads it as a number or a boolean
 * where the member wants one, and a name such as 007 stays as it was written. */
#ifndef API_FORM_H
#define API_FORM_H

#include <jansson.h>
#include <stdbool.h>

enum {
    MS_FORM_FAULT_SIZE = 256
};

/* Whether a body starts with `name=`, as no JSON does. */
bool ms_form_is_one(const char *bytes, size_t size);

/* Decodes a name or a value in place. A % that starts no escape stands for itself, as in browsers.
 * False where there is a %00. */
bool ms_form_decode(char *text);

/* Returns the object, or NULL with the cause in `fault`. It decodes `text` in place. It checks no
 * allocation, so it is run only by parser.c, under which none returns NULL. */
json_t *ms_form_parse(char *text, char fault[MS_FORM_FAULT_SIZE]);

#endif
