/* The files that are compiled in. cmake/embed.cmake writes the table. */
#ifndef API_ASSETS_H
#define API_ASSETS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *etag;
    const unsigned char *bytes;
    size_t size;
} ms_asset_body;

typedef struct {
    const char *path;
    const char *content_type;
    bool immutable; /* The path holds a hash of the content, so it never means anything else. */
    ms_asset_body plain, gzip;
} ms_asset;

extern const ms_asset ms_assets[];
extern const size_t ms_asset_count;

#endif
