/* The files that are compiled in. cmake/embed.cmake writes the table. */
#ifndef API_ASSETS_H
#define API_ASSETS_H

#include <stddef.h>

typedef struct {
    const char *path; /* From the top of the project. */
    const char *content_type;
    const char *etag;
    const unsigned char *bytes;
    size_t size;
} ms_asset;

extern const ms_asset ms_assets[];
extern const size_t ms_asset_count;

#endif
