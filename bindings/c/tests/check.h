// What the C test programs share.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tilewright.h"

#define EXPECT(condition)                                                              \
    do {                                                                               \
        if (!(condition)) {                                                            \
            fprintf(stderr, "%s:%d: %s\n  last error: %s\n", __FILE__, __LINE__,       \
                    #condition, tw_last_error());                                      \
            exit(1);                                                                   \
        }                                                                              \
    } while (0)

#define OK(call) EXPECT((call) == TW_OK)
#define REFUSED(call, status, words) EXPECT((call) == (status) && strstr(tw_last_error(), words))

// Exactly `len` bytes of a file, to be freed.
static inline uint8_t *read_bytes(const char *path, size_t len) {
    FILE *file = fopen(path, "rb");
    uint8_t *bytes = malloc(len);
    EXPECT(file && bytes && fread(bytes, 1, len, file) == len && fgetc(file) == EOF);
    fclose(file);
    return bytes;
}
