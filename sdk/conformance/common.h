// What the C tests share.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cluefall.h"

#define REQUIRE(condition)                                                                      \
    do {                                                                                        \
        if (!(condition)) {                                                                     \
            fprintf(stderr, "line %d: %s: %s\n", __LINE__, #condition, cluefall_error());       \
            exit(1);                                                                            \
        }                                                                                       \
    } while (0)

#define OK(call) REQUIRE((call) == CLUEFALL_CODE_OK)

// Returns a file's text, with a NUL after it, for the caller to free.
static char *read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
    size_t length = (size_t)ftell(file);
    char *text = calloc(length + 1, 1);
    rewind(file);
    REQUIRE(text && fread(text, 1, length, file) == length);
    fclose(file);
    return text;
}

static CluefallLevel *read_level(const char *path) {
    CluefallPack *pack;
    CluefallLevel *level;
    char *text = read_file(path);
    OK(cluefall_pack_read(text, strlen(text), &pack));
    free(text);
    OK(cluefall_pack_level(pack, 0, NULL, 0, &level));
    cluefall_pack_free(pack);
    return level;
}
