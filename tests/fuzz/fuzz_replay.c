/* Any file as the body of POST /replays. It is refused with its cause and leaves no game, or it
 * gives a game that has ended. That game's saved form opens again, and is saved as the same bytes.
 */
#include "fuzz.h"

#include "service.h"

static reply open_replay(service *server, const char *bytes, size_t size) {
    return service_send(
        server,
        (ms_request){.method = "POST", .path = "/replays", .body = bytes, .body_size = size});
}

static reply save_and_delete(service *server) {
    const reply saved =
        service_send(server, (ms_request){.method = "GET", .path = "/games/ID/replay"});
    assert(saved.status == 200);
    free(service_send(server, (ms_request){.method = "DELETE", .path = "/games/ID"}).body);
    return saved;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    service *server = service_lasting();
    reply opened = open_replay(server, (const char *)data, size);
    const bool is_game = opened.status == 201;
    json_t *body = reply_take_json(&opened);
    assert(service_count_games(server) == is_game);
    if (is_game) {
        assert(has_text(body, "status", "won") || has_text(body, "status", "lost"));
        const reply saved = save_and_delete(server);
        const reply reopened = open_replay(server, saved.body, saved.size);
        assert(reopened.status == 201);
        const reply saved_again = save_and_delete(server);
        assert(saved.size == saved_again.size &&
               memcmp(saved.body, saved_again.body, saved.size) == 0);
        free(saved.body);
        free(reopened.body);
        free(saved_again.body);
    } else {
        assert(has_text(body, "code", "invalid_replay") && !has_text(body, "detail", ""));
    }
    json_decref(body);
    return 0;
}
