/* GET /, /static/{file}, /docs and the spec: the files that are compiled into the program. */
#include "api/site/assets.h"

#include <stdlib.h>
#include <strings.h>

#include "api/reply/problem.h"
#include "api/request/origin.h"
#include "api/request/query.h"
#include "api/site/guide.h"
#include "api/site/handlers.h"
#include "api/site/policy.h"
#include "api/state.h"

static const ms_asset *find_asset(const char *folder, const char *name, size_t name_length) {
    const size_t folder_length = strlen(folder);
    for (const ms_asset *asset = ms_assets; asset < ms_assets + ms_asset_count; asset++) {
        if (strlen(asset->path) == folder_length + name_length &&
            memcmp(asset->path, folder, folder_length) == 0 &&
            memcmp(asset->path + folder_length, name, name_length) == 0)
            return asset;
    }
    return NULL;
}

/* Whether a list such as "br, gzip;q=0.8" names gzip, with a weight other than 0. */
static bool accepts_gzip(const char *list) {
    while (list && *list) {
        list += strspn(list, ", \t");
        const size_t name_length = strcspn(list, ",; \t");
        const size_t item_length = strcspn(list, ",");
        if (name_length == strlen("gzip") && strncasecmp(list, "gzip", name_length) == 0) {
            const char *equals = memchr(list, '=', item_length);
            return !equals || strtod(equals + 1, NULL) > 0;
        }
        list += item_length;
    }
    return false;
}

static void send_asset(ms_call *call, const ms_asset *asset, const char *content_type) {
    const bool gzip = accepts_gzip(ms_header_get(call, "Accept-Encoding"));
    const ms_asset_body *body = gzip ? &asset->gzip : &asset->plain;
    /* The header is a list, and a proxy that compresses puts W/ before a tag. */
    const char *known = ms_header_get(call, "If-None-Match");
    const bool unchanged = known && (strstr(known, body->etag) || strcmp(known, "*") == 0);
    ms_response *response = call->response;
    response->status = unchanged ? 304 : 200;
    /* A 304 sends no body, but its Content-Length must be the file's. */
    ms_response_give(response, body->bytes, body->size, NULL);
    ms_response_add_header(response, "Content-Type", content_type);
    if (gzip)
        ms_response_add_header(response, "Content-Encoding", "gzip");
    ms_response_add_header(response, "Vary", "Accept-Encoding");
    ms_response_add_header(response, "ETag", body->etag);
    ms_response_add_header(response, "Cache-Control",
                           asset->immutable ? "max-age=31536000, immutable" : "no-cache");
    const bool is_page = strcmp(asset->path, "index.html") == 0;
    ms_response_add_header(response, "Content-Security-Policy",
                           is_page ? call->api->page_policy : ms_policy_without_frames);
    ms_response_add_header(response, "X-Content-Type-Options", "nosniff");
}

static void serve(ms_call *call, const char *folder, const char *name, size_t name_length) {
    const ms_asset *asset = find_asset(folder, name, name_length);
    if (asset)
        send_asset(call, asset, asset->content_type);
    else
        ms_problem(call->response, MS_PROBLEM_NOT_FOUND, "The page has no file \"%.100s\".",
                   call->request->path);
}

void ms_handle_page(ms_call *call) {
    if (!ms_guide_answer_if_wanted(call))
        serve(call, "", "index.html", strlen("index.html"));
    ms_response_add_header(call->response, "Vary", "Accept");
}

void ms_handle_page_file(ms_call *call) {
    const ms_span file = ms_parameters_get(&call->parameters, "file");
    serve(call, "static/", file.text, file.length);
}

void ms_handle_docs(ms_call *call) {
    /* The page's links are relative, so that they hold under any prefix. Its own path must
     * therefore not end in a slash. */
    const char *path = call->request->path;
    if (path[strlen(path) - 1] == '/') {
        ms_response_start(call->response, 308, NULL);
        ms_response_add_header(call->response, "Location", "../docs");
        return;
    }
    serve(call, "static/", "docs/docs.html", strlen("docs/docs.html"));
}

/* A browser would save YAML as a file, so a person who follows a link gets it as plain text. */
void ms_handle_spec_yaml(ms_call *call) {
    const ms_asset *spec = find_asset("", "openapi.yaml", strlen("openapi.yaml"));
    send_asset(call, spec,
               ms_origin_is_navigation(call) ? "text/plain; charset=utf-8" : spec->content_type);
    ms_response_add_header(call->response, "Vary", "Sec-Fetch-Mode, Upgrade-Insecure-Requests");
}

void ms_handle_spec_json(ms_call *call) {
    serve(call, "", "openapi.json", strlen("openapi.json"));
}
