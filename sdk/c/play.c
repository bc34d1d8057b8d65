// Plays some moves of a level, and prints the score and the outcome as JSON.
// Usage: play LEVEL.json SEED MOVE...

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cluefall.h"

static void fail(const char *subject, const char *cause) {
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(2);
}

static void check(const char *subject, CluefallCode code) {
    if (code != CLUEFALL_CODE_OK) fail(subject, cluefall_error());
}

static char *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    char *text = NULL;
    size_t room = 0;
    if (!file) fail(path, strerror(errno));
    for (*length = 0; *length == room; *length += fread(text + *length, 1, room - *length, file)) {
        room = 2 * room + 65536;
        text = realloc(text, room);
        if (!text) fail(path, "out of memory");
    }
    if (ferror(file)) fail(path, strerror(errno));
    fclose(file);
    return text;
}

static uint64_t read_seed(const char *text) {
    errno = 0;
    uint64_t seed = strtoull(text, NULL, 10);
    if (errno || !*text || text[strspn(text, "0123456789")]) fail(text, "a seed is a whole number from 0 to 2^64 - 1");
    return seed;
}

int main(int argc, char **argv) {
    static const char *const outcomes[] = {"playing", "won", "lost", "stuck", "runaway"};
    CluefallPack *pack;
    CluefallLevel *level;
    CluefallGame *game;
    CluefallStatus status;
    size_t length;

    if (argc < 3) fail("usage", "play LEVEL.json SEED MOVE...");
    const char *path = argv[1];
    uint64_t seed = read_seed(argv[2]);
    char *text = read_file(path, &length);
    check(path, cluefall_pack_read(text, length, &pack));
    free(text);
    check(path, cluefall_pack_level(pack, 0, NULL, 0, &level));
    check(path, cluefall_level_start(level, seed, CLUEFALL_FEEDBACK_CLUES, 0, &game));

    for (int index = 3; index < argc; index++) {
        CluefallCode code = cluefall_game_play(game, argv[index]);
        // An illegal move changes nothing, as in `cluefall play`.
        if (code != CLUEFALL_CODE_ILLEGAL_MOVE) check(path, code);
    }
    check(path, cluefall_game_status(game, &status));
    printf("{\"score\":%" PRIu64 ",\"outcome\":\"%s\"}\n", status.score, outcomes[status.outcome]);

    cluefall_game_free(game);
    cluefall_level_free(level);
    cluefall_pack_free(pack);
    return 0;
}
